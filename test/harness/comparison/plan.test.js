import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { plan } from '../../../api/plan.js';
import { mean } from '../../../contract/averages.js';
import { testPair } from '../../../harness/comparison/pairing.js';
import { planSize } from '../../../harness/comparison/plan.js';
import { marginVerdict } from '../../../harness/comparison/verdict.js';
import { accuracyOf } from '../../../harness/scoring/measure.js';
import { madeUpLabels, marker, rightIf } from '../../fixtures/made-up-marks.js';
import { writeMadeUpRun } from '../../fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../../fixtures/made-up-testbed.js';
import { faultbed, workspace } from '../../fixtures/workspace.js';

const at = workspace();
const mark = marker(at());

/** Runs of agents that find the even cases easy and the odd ones hard, each `lead` better than the first. */
function runs(labels, repeats, seed, ...leads) {
  const random = seedrandom.alea(seed);
  const easy = new Map(labels.map((label) => [label, random() < 0.5]));
  return leads.map((lead) =>
    mark(
      labels,
      rightIf((_, label) => random() < (easy.get(label) ? 0.8 : 0.2) + lead),
      { protocol: { repeats } },
    ),
  );
}

/** Builds the planned testbed many times, and averages what `measure` finds on it. */
function tried({ families_per_category, repeats }, leads, measure) {
  const labels = madeUpLabels(families_per_category);
  return mean(
    Array.from({ length: 200 }, (_, trial) => Number(measure(...runs(labels, repeats, `trial ${trial}`, ...leads)))),
  );
}
const pilot = (...leads) => runs(madeUpLabels(150), 3, 'pilot', ...leads);
const pair = (a, b) => testPair(a.cases, b.cases, a.testbed.benchmark);

test('the planned sizes give the width, and repeats save families', () => {
  const { options } = planSize(pilot(0), { kind: 'width', points: 16 });
  expect(options.map(({ repeats }) => repeats)).toEqual([1, 2, 3, 5, 10]);
  for (const option of [options[0], options[3]]) {
    const width = tried(option, [0], ({ cases, testbed }) => {
      const { low, high } = accuracyOf(cases, testbed.benchmark);
      return high - low;
    });
    expect(Math.abs(width - 0.16)).toBeLessThan(0.015);
  }
});

test('the planned size finds the gap about four times in five', () => {
  const option = planSize(pilot(0, 0.12), { kind: 'gap', points: 12 }).options[1];
  expect(Math.abs(tried(option, [0, 0.12], (a, b) => pair(a, b).p_value < 0.05) - 0.8)).toBeLessThan(0.1);
});

test('the planned size passes an unchanged agent about nine times in ten', () => {
  const option = planSize(pilot(0), { kind: 'margin', points: 15 }).options[1];
  expect(
    Math.abs(tried(option, [0, 0], (a, b) => marginVerdict(pair(a, b).difference, 0.15) === 'PASS') - 0.9),
  ).toBeLessThan(0.07);
});

test('a pilot of one repeat plans no repeats, and a perfect one still needs families', () => {
  const found = planSize(
    [
      mark(
        madeUpLabels(5),
        rightIf(() => true),
      ),
    ],
    { kind: 'width', points: 10 },
  );
  expect(found.options).toMatchObject([{ repeats: 1 }]);
  expect(found.options[0].families).toBeGreaterThan(100);
  expect(found.cautions[0]).toMatch(/--repeats/);
});

test('plan takes validation runs and one target, and refuses test runs', async () => {
  writeMadeUpTestbed(at('testbed'));
  const stored = (partition) => writeMadeUpRun(at(partition), at('testbed'), () => 'none', { partition });
  expect((await faultbed(['plan', stored('validation'), '--gap', '10'])).stdout).toMatch(/Families a category/);
  for (const partition of ['test', 'all'])
    await expect(plan({ runs: [stored(partition)], width: 10 })).rejects.toThrow(/--partition validation/);
  await expect(plan({ runs: [at('validation')] })).rejects.toThrow(/exactly one/);
  await expect(plan({ runs: [at('validation')], width: 0.1 })).rejects.toThrow(/percentage points/);
});
