import { existsSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compare } from '../../../api/compare.js';
import { experiment } from '../../../api/experiment.js';
import { run } from '../../../api/run.js';
import { writeMadeUpTestbed } from '../../fixtures/made-up-testbed.js';
import { scriptedModel } from '../../fixtures/scripted-model.js';
import { faultbed, workspace } from '../../fixtures/workspace.js';

const at = workspace();
const testbed = at('testbed');
const labels = writeMadeUpTestbed(testbed, { perCategory: 9 });

/** An experiment between doing nothing and an oracle, which notes each attempt in `calls` as it begins. */
function settings(name, calls = [], more = {}) {
  const agent = (arm, answer) => ({
    name: arm,
    diagnose: ({ task }) => {
      calls.push({ arm, caseId: task.case_id });
      return answer(labels.find(({ case_id }) => case_id === task.case_id));
    },
  });
  return {
    testbed,
    out: at(name),
    workers: 1,
    reference: agent('idle', () => 'none'),
    changed: agent('oracle', ({ cause_id }) => cause_id),
    ...more,
  };
}

test('the arms meet each case side by side, in random order, and only they show an effect', async () => {
  const [calls, otherCalls] = [[], []];
  const found = await experiment(settings('one', calls, { seed: 'one' }));
  expect(found).toMatchObject({
    design: 'experiment',
    verdict: 'PASS',
    difference: { estimate: expect.closeTo(2 / 3, 9) },
  });
  const [firsts, seconds] = [0, 1].map((place) => calls.filter((_, i) => i % 2 === place));
  expect(firsts.map(({ caseId }) => caseId)).toEqual(seconds.map(({ caseId }) => caseId));
  expect(new Set(firsts.map(({ arm }) => arm))).toEqual(new Set(['idle', 'oracle']));
  await experiment(settings('two', otherCalls, { seed: 'two' }));
  expect(otherCalls).not.toEqual(calls);
  expect((await compare({ a: at('one', 'reference'), b: at('two', 'changed') })).design).toBe('observational');
});

test('an interrupted experiment resumes as one, and an arm cannot be finished alone', async () => {
  const [calls, controller] = [[], new AbortController()];
  const onProgress = ({ done }) => done === 11 && controller.abort();
  await expect(experiment(settings('stopped', calls, { signal: controller.signal, onProgress }))).rejects.toThrow();
  await expect(run({ testbed, out: at('stopped', 'changed'), ...settings('stopped').changed })).rejects.toThrow(
    /experiment was/,
  );
  const resumed = [];
  expect(await experiment(settings('stopped', resumed))).toMatchObject({ design: 'experiment', verdict: 'PASS' });
  expect(resumed.length).toBeLessThanOrEqual(36 - 11);
});

test('a wrong gate, or an --out that holds something else, is refused before any attempt', async () => {
  writeFileSync(at('gate.yaml'), 'critical_categories: [stranger]');
  await expect(experiment(settings('gated', [], { gate: at('gate.yaml') }))).rejects.toThrow(/unknown category/);
  expect(existsSync(at('gated'))).toBe(false);
  await expect(experiment(settings('testbed'))).rejects.toThrow(/not an experiment/);
});

test('the changed agent is the reference, but for the --changed options', async () => {
  const flags = ['--agent', 'none', '--name', 'idle', '--uses-catalog', '--changed-agent', 'n-sigma'];
  const { stdout } = await faultbed(['experiment', testbed, ...flags, '--workers', '1', '--out', at('cli'), '--json']);
  const { a, b, changes, design } = JSON.parse(stdout);
  expect([a.name, b.name, design]).toEqual(['idle', 'n-sigma', 'experiment']);
  expect(changes.map(({ field }) => field)).not.toContain('agent.uses_catalog');
});

test("a changed agent that is not a model does not take over the reference's server", async (context) => {
  const { baseUrl } = await scriptedModel(context, [{ text: 'none' }]);
  const flags = ['--model', 'small', '--base-url', baseUrl, '--changed-agent', 'none', '--limit', '1'];
  const { stdout } = await faultbed(['experiment', testbed, ...flags, '--out', at('mixed'), '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ a: { name: 'small' }, b: { name: 'none' }, level: 1 });
});
