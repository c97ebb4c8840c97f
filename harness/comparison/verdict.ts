import type { Estimate } from '../statistics/interval.js';

export type Verdict = 'PASS' | 'BLOCK' | 'INCONCLUSIVE' | 'INCOMPARABLE';

/** One rule of a gate, and how it came out. */
export interface Ruling {
  rule: string;
  verdict: Verdict;
  reason: string;
}

const GRAVEST_FIRST: Verdict[] = ['INCOMPARABLE', 'BLOCK', 'INCONCLUSIVE', 'PASS'];

export function overallVerdict(rulings: readonly Ruling[]): Verdict {
  return GRAVEST_FIRST.find((verdict) => rulings.some((ruling) => ruling.verdict === verdict)) ?? 'INCONCLUSIVE';
}

/** Passes if the whole interval of B minus A is above minus the margin, and blocks if all of it is below. */
export function marginVerdict({ low, high }: Estimate, margin: number): Exclude<Verdict, 'INCOMPARABLE'> {
  if (low === null || high === null) return 'INCONCLUSIVE';
  if (low >= -margin) return 'PASS';
  return high < -margin ? 'BLOCK' : 'INCONCLUSIVE';
}

/** A figure that meets its limit but for floating-point error meets it. */
export const ROUNDING = 1e-9;

export function asPoints(share: number): string {
  return (100 * share).toFixed(1);
}

export function marginRule(difference: Estimate, marginPoints: number): Ruling {
  const { low, high } = difference;
  const verdict = marginVerdict(difference, marginPoints / 100);
  if (low === null || high === null)
    return { rule: 'margin', verdict, reason: 'There are too few families for an interval.' };
  const reasons = {
    PASS: `B is no worse than the margin of ${marginPoints} points: the interval begins at ${asPoints(low)}.`,
    BLOCK: `B is worse by more than the margin of ${marginPoints} points: the interval ends at ${asPoints(high)}.`,
    INCONCLUSIVE: `The interval cannot tell whether B is within ${marginPoints} points of A. "faultbed plan" says what would.`,
  };
  return { rule: 'margin', verdict, reason: reasons[verdict] };
}

/** For a regression suite, whose cases are not a sample of anything. `unpaired` cases lack an attempt in one run. */
export function caseByCaseRule(lost: readonly string[], unpaired: number): Ruling {
  const rule = 'case by case';
  const named = `${lost.slice(0, 10).join(', ')}${lost.length > 10 ? ', …' : ''}`;
  if (lost.length > 0) return { rule, verdict: 'BLOCK', reason: `B does worse than A on: ${named}.` };
  if (unpaired > 0)
    return { rule, verdict: 'INCONCLUSIVE', reason: `A run has no attempt that counts at ${unpaired} of the cases.` };
  return { rule, verdict: 'PASS', reason: 'B does no worse than A on any case.' };
}
