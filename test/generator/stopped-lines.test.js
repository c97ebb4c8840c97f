import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generate } from '../../api/index.js';
import { logPattern } from '../../contract/log-pattern.js';
import { HiddenTestbed, PublicTestbed } from '../../contract/testbed.js';
import { checkCitation } from '../../harness/scoring/citations.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();

test('a line that stops is in the story, and counts as evidence where one that goes on does not', async () => {
  const spec = {
    extends: 'expert',
    cases: 1,
    categories: { platform: 1 },
    faults: ['stuck-discovery'],
    difficulty: { easy: 1 },
    systems: { named: ['shop-platform'], generated_share: 0 },
    window: { evidence_s: 480 },
  };
  writeFileSync(at('stuck.json'), JSON.stringify(spec));
  await generate({ spec: at('stuck.json'), seed: 'stop', out: at('bed'), workers: 1 });
  const testbed = new PublicTestbed(at('bed'));
  const hidden = new HiddenTestbed(testbed);
  const [{ case_id, component }] = hidden.labels();
  const [record, evidence] = [hidden.record(case_id), testbed.evidence(case_id)];
  const [{ says, citations }] = record.story.chain;
  const cited = citations.find(({ contains }) => says.includes(`stopped logging "${contains}"`));
  expect(cited).toMatchObject({ kind: 'log', component, from: evidence.task.window.start });
  expect(checkCitation(cited, evidence, record)).toEqual({ exists: true, changed: true });
  expect(checkCitation({ ...cited, from: record.onset }, evidence, record).exists).toBe(false);

  const stopped = new Set(record.changed.stopped.map(({ pattern }) => pattern));
  const levels = evidence.logs.flatMap(({ message, level }) => (stopped.has(logPattern(message)) ? level : []));
  expect(new Set(levels)).toEqual(new Set(['info']));

  const { component: elsewhere, message } = evidence.logs.findLast(
    (line) => line.component !== component && /endpoints"?[=:]/.test(line.message),
  );
  const [contains] = /endpoints"?[=:]/.exec(message);
  expect(checkCitation({ kind: 'log', component: elsewhere, contains }, evidence, record).changed).toBe(false);
});
