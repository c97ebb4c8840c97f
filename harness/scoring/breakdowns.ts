import { sum } from '../../contract/averages.js';
import type { Benchmark } from '../../contract/benchmark.js';
import { groupBy } from '../../contract/group-by.js';
import type { Label } from '../../contract/label.js';
import { NO_FAULT } from '../../contract/task.js';
import { type Estimate, shareEstimate } from '../statistics/interval.js';
import { sampleMean } from '../statistics/sample.js';
import { harmAdded, harmAvoidedIn } from './harm.js';
import type { MarkedCase } from './marks.js';
import { exactMatch, type Measure, sampleOf } from './measure.js';

export interface Floors {
  /** The expected score of a uniform guess among the allowed causes. */
  chance: number | null;
  /** The score of always answering "none". */
  do_nothing: number | null;
}

export interface Slice {
  name: string;
  cases: number;
  families: number;
  accuracy: Estimate;
  /** In a live run. */
  harm_avoided?: Estimate;
  floors: Floors;
}

/** The slice that a case falls in, for each way of breaking results down. */
export const SLICE_NAME = {
  category: (label) => label.category,
  fault: (label) => label.fault ?? (label.cause_id === NO_FAULT ? NO_FAULT : 'unknown'),
  system: (label) => label.system,
  difficulty: (label) => label.difficulty ?? 'unrated',
  hops: ({ hops, cause_id }) => `${hops ?? (cause_id === NO_FAULT ? NO_FAULT : 'unknown')}`,
  origin: (label) => label.origin,
  runtime: (label) => label.runtime ?? 'collected',
} satisfies Record<string, (label: Label) => string>;
export type Dimension = keyof typeof SLICE_NAME;

export function floorsOf(cases: readonly MarkedCase[], benchmark: Benchmark): Floors {
  const floor = (measure: Measure) => (cases.length > 0 ? sampleMean(sampleOf(cases, measure, benchmark)) : null);
  return { chance: floor(({ chance }) => chance), do_nothing: floor(({ noneIsRight }) => Number(noneIsRight)) };
}

export function sliceOf(name: string, cases: readonly MarkedCase[], benchmark: Benchmark): Slice {
  return {
    name,
    cases: cases.length,
    families: new Set(cases.map(({ label }) => label.family)).size,
    accuracy: shareEstimate(sampleOf(cases, exactMatch, benchmark), benchmark.methodology.confidence),
    ...(cases.some((marked) => harmAdded(marked) !== null) && { harm_avoided: harmAvoidedIn(cases, benchmark) }),
    floors: floorsOf(cases, benchmark),
  };
}

const ORDER = ['easy', 'medium', 'hard'];

/**
 * In a slice, each case keeps the weight that it has in the whole score. A slice holds too few families of each
 * category to measure them apart, so it is treated as one category.
 */
export function breakDown(
  cases: readonly MarkedCase[],
  by: Dimension | ((label: Label) => string),
  benchmark: Benchmark,
): Slice[] {
  const nameOf = typeof by === 'string' ? SLICE_NAME[by] : by;
  const pooled = [...groupBy(cases, ({ label }) => label.category)].flatMap(([category, members]) => {
    const scale = (benchmark.categories[category] ?? 1) / sum(members.map(({ label }) => label.weight));
    return members.map((marked) => ({
      name: nameOf(marked.label),
      marked: { ...marked, label: { ...marked.label, category: '', weight: marked.label.weight * scale } },
    }));
  });
  return [...groupBy(pooled, ({ name }) => name)]
    .sort(([a], [b]) => ORDER.indexOf(a) - ORDER.indexOf(b) || (a < b ? -1 : 1))
    .map(([name, members]) =>
      sliceOf(
        name,
        members.map(({ marked }) => marked),
        benchmark,
      ),
    );
}
