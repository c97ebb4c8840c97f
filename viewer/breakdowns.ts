import { groupBy } from '../contract/group-by.js';
import type { Label } from '../contract/label.js';
import { breakDown, SLICE_NAME, type Slice } from '../harness/scoring/breakdowns.js';
import { type ConfusionCell, type ConfusionLevel, confusionOf } from '../harness/scoring/confusion.js';
import type { MarkedCase, MarkedRun } from '../harness/scoring/marks.js';
import { casesOfOrigin } from '../harness/scoring/measure.js';
import type { Score } from '../harness/scoring/score.js';
import type { Disclosure } from './disclosure.js';
import { hopGroupOf } from './hops.js';

export interface ShownSlice extends Pick<Slice, 'cases' | 'accuracy'> {
  category?: string;
  difficulty?: string;
  hops?: string;
}

export interface Breakdowns {
  /** By category, by difficulty, by both, and by hops. Those that would point at secret cases are left out. */
  slices: ShownSlice[];
  confusion: Record<ConfusionLevel, ConfusionCell[]>;
  secretCases: number;
}

export function breakdownsOf(marked: MarkedRun, score: Score, disclosure: Disclosure): Breakdowns {
  const { cases } = casesOfOrigin(marked, score.origin);
  const secret = cases.filter(({ label, attempts }) => !disclosure.opens(label) && attempts.length > 0);
  // A slice of open cases alone is left out too, since it would rule its name out for every secret case.
  const allowed = (inside: (marked: MarkedCase) => boolean) =>
    secret.length === 0 || disclosure.allowsSlice(secret.filter(inside).length, secret.length);

  const shown = ({ cases, accuracy }: Slice, place: Omit<ShownSlice, 'cases' | 'accuracy'>) => ({
    ...place,
    cases,
    accuracy,
  });
  const byCategory = groupBy(cases, ({ label }) => label.category);
  const slices = [
    ...score.breakdowns.category.map((slice) => shown(slice, { category: slice.name })),
    ...score.breakdowns.difficulty.map((slice) => shown(slice, { difficulty: slice.name })),
    // By name. In the order of the cases, the first slice would give the first case's category.
    ...score.breakdowns.category.flatMap(({ name: category }) =>
      breakDown(byCategory.get(category) ?? [], 'difficulty', marked.testbed.benchmark).map((slice) =>
        shown(slice, { category, difficulty: slice.name }),
      ),
    ),
  ].filter(
    ({ category, difficulty, accuracy }) =>
      accuracy.estimate !== null &&
      allowed(
        ({ label }) =>
          (category ?? label.category) === label.category &&
          (!difficulty || difficulty === SLICE_NAME.difficulty(label)),
      ),
  );

  // All or none, with the cases that have no hops, since one group that was left out would follow from the rest.
  const groupOf = (label: Label) => hopGroupOf(label) ?? '';
  const byHops = breakDown(cases, groupOf, marked.testbed.benchmark);
  if (byHops.every(({ name }) => allowed(({ label }) => groupOf(label) === name)))
    for (const slice of byHops.filter(({ name, accuracy }) => name !== '' && accuracy.estimate !== null))
      slices.push(shown(slice, { hops: slice.name }));

  const confusion = (level: ConfusionLevel) => {
    const keyOf = ({ truth, answered }: { truth: string; answered: string }) => `${truth}\n${answered}`;
    const cellsOf = new Map(
      secret.map((one) => [one, one.attempts.map((attempt) => keyOf(confusionOf(one, attempt, level)))]),
    );
    return score.confusion[level].filter((cell) => allowed((one) => cellsOf.get(one)?.includes(keyOf(cell)) ?? false));
  };
  // A fault is half of a label, so that table is for open cases alone.
  return {
    slices,
    confusion: { category: confusion('category'), fault: secret.length > 0 ? [] : confusion('fault') },
    secretCases: secret.length,
  };
}
