import { createRequire } from 'node:module';
import seedrandom from 'seedrandom';
import { mean } from '../../../contract/averages.js';

interface Tree {
  train(rows: number[][], targets: number[]): void;
  predict(rows: number[][]): number[];
}

// ml-cart ships no types.
const { DecisionTreeRegression }: { DecisionTreeRegression: new (options: object) => Tree } = createRequire(
  import.meta.url,
)('ml-cart');

const TREES = 60;
/** A tree may split on this many cuts, which are the best of four times as many. */
const CUTS = 16;
/** The library is slow on more. */
const ROWS_A_TREE = 600;
/** With the default threshold, a split that leaves no error is not made. */
const GROWTH = { maxDepth: 6, minNumSamples: 6, gainThreshold: -1 };

/** Named numbers. One that is missing is 0. */
export type Features = ReadonlyMap<string, number>;

export interface Example {
  features: Features;
  isRight: boolean;
}

type Cut = readonly [feature: string, least: number];
const passes = (features: Features, [name, least]: Cut) => (features.get(name) ?? 0) >= least;

/** How much of the targets' variance a cut explains, but for a constant factor. */
function meritOf(cut: Cut, examples: readonly Example[]): number {
  const above = examples.filter(({ features }) => passes(features, cut));
  const rightIn = (some: readonly Example[]) => some.filter(({ isRight }) => isRight).length;
  const excess = rightIn(above) - (above.length * rightIn(examples)) / examples.length;
  return excess ** 2 / (above.length * (examples.length - above.length) || 1);
}

/**
 * Extremely randomised trees, which give the chance that a row is right. Each has its own sample of the examples, and
 * its own cuts, at values drawn by lot from theirs. It always has a cut of each `leading` feature.
 */
export function fitExtraTrees(examples: readonly Example[], leading: readonly string[]) {
  const draw = seedrandom('extra trees');
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(draw() * items.length)];
  const everyCut = examples.flatMap(({ features }): Cut[] => [...features]);
  const forest = Array.from({ length: TREES }, () => {
    // The library tries a split wherever neighbours' targets differ, so rows in their order train far faster.
    const sample = examples
      .filter(() => draw() < Math.min(0.8, ROWS_A_TREE / examples.length))
      .sort((a, b) => Number(a.isRight) - Number(b.isRight));
    if (sample.length === 0) return (rows: readonly Features[]) => rows.map(() => 0);
    const drawn = Array.from({ length: 4 * CUTS }, (): Cut => pick(everyCut) ?? ['', 0])
      .map((cut) => ({ cut, merit: meritOf(cut, sample) }))
      .sort((a, b) => b.merit - a.merit);
    const cuts = [
      ...leading.map((name): Cut => [name, pick(sample)?.features.get(name) ?? 0]),
      ...drawn.slice(0, CUTS).map(({ cut }) => cut),
    ];
    const rowOf = (features: Features) => cuts.map((cut) => Number(passes(features, cut)));
    const tree = new DecisionTreeRegression(GROWTH);
    tree.train(
      sample.map(({ features }) => rowOf(features)),
      sample.map(({ isRight }) => Number(isRight)),
    );
    return (rows: readonly Features[]) => tree.predict(rows.map(rowOf));
  });
  return (rows: readonly Features[]): number[] => {
    const votes = forest.map((tree) => tree(rows));
    return rows.map((_, i) => mean(votes.map((vote) => vote[i] ?? 0)));
  };
}
