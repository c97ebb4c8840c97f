import type { Benchmark } from '../../contract/benchmark.js';
import type { Gate } from '../../contract/gate.js';
import { type Resource, ratiosOf, SPENT } from '../scoring/effort.js';
import type { MarkedCase } from '../scoring/marks.js';
import { percentileEstimate } from '../statistics/bootstrap.js';
import { ROUNDING, type Ruling } from './verdict.js';

function effortRule(
  casesA: MarkedCase[],
  casesB: MarkedCase[],
  benchmark: Benchmark,
  resource: Resource,
  most: number,
): Ruling {
  const rule = `effort in ${resource}`;
  const unsure = (reason: string): Ruling => ({ rule, verdict: 'INCONCLUSIVE', reason });
  const isReported = ({ result }: MarkedCase['attempts'][number]) => SPENT[resource](result.usage ?? {}) !== undefined;
  const silent = [...casesA, ...casesB].flatMap(({ attempts }) => attempts.filter((one) => !isReported(one)));
  if (silent.length > 0) return unsure(`${silent.length} attempts report no ${resource}.`);
  // Samples of the same cases are resampled alike, which pairs them.
  const triedIn = (cases: MarkedCase[]) =>
    new Set(cases.flatMap(({ label, attempts }) => (attempts.length > 0 ? label.case_id : [])));
  const both = [casesA, casesB].map(triedIn);
  const [a, b] = [casesA, casesB].map((cases) =>
    ratiosOf(
      cases.filter(({ label }) => both.every((ids) => ids.has(label.case_id))),
      resource,
      benchmark,
    ),
  );
  if (!a?.estimate || !b) return unsure(`A run has no correct answer, or A used no ${resource}.`);
  const resamples = b.resamples.map((used, i) => used / (a.resamples[i] ?? 0));
  const { estimate, low, high } = percentileEstimate(
    b.sample,
    b.estimate / a.estimate,
    resamples,
    benchmark.methodology.confidence,
  );
  if (low === null || high === null) return unsure('There are too few families, or correct answers, for an interval.');
  return {
    rule,
    verdict: high <= most + ROUNDING ? 'PASS' : low > most ? 'BLOCK' : 'INCONCLUSIVE',
    reason: `A correct answer takes B ${estimate?.toFixed(2)} times what it takes A (${low.toFixed(2)} to ${high.toFixed(2)}), and may take ${most}.`,
  };
}

/** They stand beside the margin, so B passes only if it is as accurate, and no dearer than the gate allows. */
export function effortRules(casesA: MarkedCase[], casesB: MarkedCase[], benchmark: Benchmark, gate: Gate): Ruling[] {
  return (Object.keys(SPENT) as Resource[]).flatMap((resource) => {
    const most = gate.max_effort_ratio?.[resource];
    return most === undefined ? [] : effortRule(casesA, casesB, benchmark, resource, most);
  });
}
