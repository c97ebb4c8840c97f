import { cpSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { leaderboard } from '../../../../api/leaderboard.js';
import { score } from '../../../../api/score.js';
import { leaderboardText } from '../../../../cli/text/leaderboard.js';
import { scoreText } from '../../../../cli/text/score.js';
import { attemptPath } from '../../../../contract/attempt.js';
import { PublicTestbed } from '../../../../contract/testbed.js';
import { Toolbox } from '../../../../harness/tools/toolbox.js';
import { writeMadeUpRun } from '../../../fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../../../fixtures/made-up-testbed.js';
import { writeToldTestbed } from '../../../fixtures/told-testbed.js';
import { faultbed, workspace } from '../../../fixtures/workspace.js';
import { stageTranscripts } from '../../../viewer/staged-site.js';

const at = workspace();
const labels = writeToldTestbed(at('testbed'), { perCategory: 9 });
const testbed = new PublicTestbed(at('testbed'));

/** It looks at the log of `web` and the CPU of `api`, and blames `web`. */
function shallowRun(name, partition) {
  const options = { partition, agent: { name, kind: 'model' } };
  return stageTranscripts(
    writeMadeUpRun(at(name), at('testbed'), () => 'web/memory-leak', options),
    ({ case_id }) => {
      const toolbox = new Toolbox(testbed.evidence(case_id));
      return [toolbox.call('query_metrics', { component: 'api', metric: 'cpu_cores' }), toolbox.call('search_logs')];
    },
  );
}
const run = shallowRun('shallow', 'all');
const sights = (given) => ({ shown: 0, nearby: 0, unseen: 0, unknown: 0, ...given });

test('a score sums why the wrong attempts failed, and says what to mend first', async () => {
  const scored = await score({ run });
  expect(scored.failures).toEqual({
    attempts: 24,
    blamed: [
      { blamed: 'site', attempts: 12, cause: sights({ nearby: 6, unseen: 6 }) },
      { blamed: 'other', attempts: 9, cause: sights() },
      { blamed: 'wrong-fault', attempts: 3, cause: sights({ shown: 3 }) },
    ],
    cause: sights({ shown: 3, nearby: 6, unseen: 6 }),
    other_links: sights({ shown: 12, nearby: 6 }),
  });
  expect(labels.filter(({ case_id }) => JSON.stringify(scored).includes(case_id))).toEqual([]);
  expect(scoreText(scored)).toMatch(/The site +12 +50% +\. +6 +6 +\./);
  expect(scoreText(scored)).toMatch(/Mend first: the site\. .*\n.* in 12 of 12, so look at its search/);
});

test('--failures lists the wrong attempts on open cases, and those on test cases only with --reveal', async () => {
  const deep = labels.filter(({ cause_id }) => cause_id === 'store/memory-leak');
  const { stdout } = await faultbed(['score', run, '--failures']);
  expect(stdout).toMatch(
    RegExp(
      `${deep[0].case_id} +0 +web/memory-leak +The site +store \\(never looked\\) > api \\(looked nearby\\) > web \\(shown, call 2\\)`,
    ),
  );
  expect(labels.filter(({ case_id, partition }) => partition === 'test' && stdout.includes(case_id))).toEqual([]);
  expect(stdout).toContain('Not listed: 16 wrong attempts on secret cases.');
  expect((await score({ run, failures: true, reveal: true })).failed_attempts).toHaveLength(24);
  await expect(score({ run, reveal: true })).rejects.toThrow('Give both');
});

test('the leaderboard sets the agents’ failures side by side', async () => {
  const idle = writeMadeUpRun(at('idle'), at('testbed'), () => 'none', { partition: 'all', agent: { name: 'idle' } });
  const text = leaderboardText(await leaderboard({ runs: [run, idle] }));
  expect(text).toMatch(
    /Why it failed +Wrong +Right entity, wrong fault +The site +Something else +Said none +Cause shown/,
  );
  expect(text).toMatch(/idle +18 +\. +\. +\. +18 +unknown\nshallow +24 +3 +12 +9 +\. +3 of 15/);
});

test('a damaged transcript leaves what was seen unknown, and the score as it was', async () => {
  const damaged = shallowRun('damaged', 'validation');
  writeFileSync(attemptPath(damaged, labels[0].case_id, 0), '{');
  expect((await score({ run: damaged })).failures.cause).toEqual(sights({ unknown: 1, nearby: 2, unseen: 2 }));
});

test('with no stories, or no hidden half, a score says nothing of failures unless asked', async () => {
  writeMadeUpTestbed(at('plain'));
  const plain = writeMadeUpRun(at('plain-run'), at('plain'), () => 'none');
  cpSync(at('testbed', 'public'), at('given', 'away'), { recursive: true });
  expect(await score({ run: plain })).not.toHaveProperty('failures');
  expect(await score({ run: shallowRun('open', 'validation'), testbed: at('given', 'away') })).not.toHaveProperty(
    'failures',
  );
  expect(scoreText(await score({ run: plain, failures: true }))).toContain('No case here has a story');
});
