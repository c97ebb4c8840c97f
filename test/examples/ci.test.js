import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { openMarkedRun } from '../../api/marked-runs.js';
import { likeliestCause, sampled } from '../../examples/ci/agent/diagnose.mjs';
import { compareRuns } from '../../harness/comparison/compare.js';
import { readGate } from '../../harness/comparison/read-gate.js';
import { AnswerKey } from '../../harness/scoring/answer-key.js';
import { markRun } from '../../harness/scoring/marks.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();
const example = (file) => fileURLToPath(new URL(`../../examples/ci/${file}`, import.meta.url));
let gated;

beforeAll(async () => {
  // The reference's own sampling seed, so that the outcome does not depend on luck.
  const env = { WORK_DIR: at(), SAMPLING_SEED: 'reference', GITHUB_STEP_SUMMARY: at('summary.md') };
  gated = await execa('sh', [example('gate.sh')], { env, reject: false });
}, 1_200_000);

test('the pinned testbed is the reference’s, and the unchanged agent passes the gate', () => {
  const advice =
    'If the testbed differs, the promise to the first release is broken: test/released says where. Keep the reference.';
  expect(gated.exitCode, `${gated.stdout}\n${gated.stderr.slice(-1000)}\n${advice}`).toBe(0);
  expect(readFileSync(at('summary.md'), 'utf8')).toMatch(/^## Faultbed: PASS.*45 were level/s);
});

test('with other luck it passes nine times in ten, and it is blocked once it forgets two faults', async () => {
  const reference = await openMarkedRun(example('reference'), { testbed: at('testbed') });
  const { testbed, run, cases } = reference;
  const key = new AnswerKey(
    testbed,
    cases.map(({ label }) => label),
  );
  const gate = readGate(example('gate.yaml'), testbed);
  const diagnosed = new Map(
    cases.map(({ label: { case_id } }) => {
      const { task, logs } = testbed.evidence(case_id);
      return [case_id, { task, cause: likeliestCause(task, logs) }];
    }),
  );
  const verdict = (seed, change = (cause) => cause) => {
    const results = run.results.map((result) => {
      const { task, cause } = diagnosed.get(result.case_id);
      return { ...result, cause_id: sampled(change(cause), task, result.repeat, seed) };
    });
    return compareRuns(reference, markRun({ ...run, results }, key), gate).verdict;
  };
  const passes = Array.from({ length: 1000 }, (_, seed) => verdict(seed)).filter((found) => found === 'PASS').length;
  expect(passes).toBeGreaterThanOrEqual(900);
  expect(verdict(0, (cause) => (/crash-loop|input-exception/.test(cause) ? 'none' : cause))).toBe('BLOCK');
});
