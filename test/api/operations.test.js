import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { experiment, generate, InputError, listFaults, run, score } from '../../api/index.js';
import { trialRuns } from '../fixtures/trial-runs.js';

const { testbed, newOut } = trialRuns();
const agent = 'none';

test.each([
  ['a flag that has a longer name', run, { testbed, agent, budget: 5 }, /"budget".*budgetUsd, budgetTokens/],
  ['a limit outside the protocol', run, { testbed, agent, repeats: 3 }, /"repeats".*inside "protocol"/],
  ['a misspelt option', generate, { sede: 'a' }, /^generate: unknown option "sede". Did you mean "seed"/],
  ['a name that every object inherits', generate, { constructor: 1 }, /unknown option "constructor"/],
  ['a budget that is not a number', run, { testbed, agent, budgetUsd: Number(undefined) }, /budgetUsd is NaN/],
  ['no workers', generate, { workers: 0 }, /workers must be a whole number/],
  [
    "an unknown option of an experiment's agent",
    experiment,
    { testbed, reference: { agent }, changed: { agent, mount: ['.'] } },
    /^experiment.changed: unknown option "mount". Did you mean "mounts"/,
  ],
])('%s is refused before anything is written', async (_, operation, options, message) => {
  const out = newOut();
  const error = await operation({ ...options, out }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(existsSync(out)).toBe(false);
});

test('a path in the place of the options is refused', async () => {
  await expect(score('run')).rejects.toThrow('score takes an object of options.');
});

test('known options take effect, and one that is undefined is passed over', async () => {
  const options = { testbed, agent, limit: 2, protocol: { repeats: 3 }, budget: undefined, onNotice() {} };
  expect(await run({ ...options, out: newOut() })).toMatchObject({ planned: 6, finished: 6 });
});

test('an operation that needs no option can be called with none', async () => {
  expect((await listFaults()).length).toBeGreaterThan(0);
});
