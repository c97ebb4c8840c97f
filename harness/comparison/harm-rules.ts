import type { Benchmark } from '../../contract/benchmark.js';
import type { Gate } from '../../contract/gate.js';
import { harmAvoided, harmAvoidedIn, liveScore } from '../scoring/harm.js';
import type { MarkedCase } from '../scoring/marks.js';
import type { Estimate } from '../statistics/interval.js';
import type { PairedTest } from '../statistics/paired.js';
import { gainOf, testHarm } from './pairing.js';
import { asPoints, caseByCaseRule, marginRule, ROUNDING, type Ruling } from './verdict.js';

/** Two live runs on the harm that they avoided. `difference` is B minus A. */
export interface HarmComparison extends PairedTest {
  a: Estimate;
  b: Estimate;
}

export function compareHarm(casesA: MarkedCase[], casesB: MarkedCase[], benchmark: Benchmark): HarmComparison {
  return {
    a: harmAvoidedIn(casesA, benchmark),
    b: harmAvoidedIn(casesB, benchmark),
    ...testHarm(casesA, casesB, benchmark),
  };
}

/** The margin, on the mean or, for a regression suite, in each case. */
export function harmMarginRule(
  casesA: MarkedCase[],
  casesB: MarkedCase[],
  { difference }: HarmComparison,
  gate: Gate,
  caseByCase: boolean,
): Ruling {
  const margin = gate.harm_margin_points ?? gate.margin_points;
  const gain = gainOf(casesB, harmAvoided);
  const lost = casesA.filter((one) => (gain(one) ?? 0) < -margin / 100 - ROUNDING).map(({ label }) => label.case_id);
  return { ...(caseByCase ? caseByCaseRule(lost, 0) : marginRule(difference, margin)), rule: 'harm avoided' };
}

/** They block whatever the difference. In a run that is not live they cannot be checked. */
export function harmLimits(
  casesB: MarkedCase[],
  benchmark: Benchmark,
  { min_harm_avoided, max_no_fault_harm }: Gate,
): Ruling[] {
  if (min_harm_avoided === undefined && max_no_fault_harm === undefined) return [];
  const { harm_avoided, live } = liveScore(casesB, benchmark);
  const ruling = (
    rule: string,
    limit: number | undefined,
    { estimate }: Estimate,
    judge: (found: number, limit: number) => [boolean, string],
  ): Ruling[] => {
    if (limit === undefined) return [];
    if (estimate === null) return [{ rule, verdict: 'INCONCLUSIVE', reason: 'B has no live attempt at such a case.' }];
    const [held, reason] = judge(estimate, limit);
    return [{ rule, verdict: held ? 'PASS' : 'BLOCK', reason }];
  };
  return [
    ...ruling('least harm avoided', min_harm_avoided, harm_avoided, (found, limit) => [
      found >= limit - ROUNDING,
      `B avoids ${asPoints(found)}% of the harm, and must avoid ${asPoints(limit)}%.`,
    ]),
    ...ruling('harm with no fault', max_no_fault_harm, live.no_fault.harm_added, (found, limit) => [
      found <= limit + ROUNDING,
      `B adds ${found.toFixed(1)} bad requests to a case with no fault, and may add ${limit}.`,
    ]),
  ];
}
