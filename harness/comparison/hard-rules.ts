import { sum } from '../../contract/averages.js';
import type { Gate } from '../../contract/gate.js';
import type { MarkedRun } from '../scoring/marks.js';
import { accuracyOf, casesOfOrigin, type Origin, perAttempt, sampleOf } from '../scoring/measure.js';
import { costOfAttempt, latencyAt } from '../scoring/spending.js';
import { sampleMean } from '../statistics/sample.js';
import { testPair } from './pairing.js';
import { asPoints, ROUNDING, type Ruling } from './verdict.js';

/** The gate's rules that block whatever the mean. One that cannot be checked is inconclusive, never passed. */
export function hardRules(a: MarkedRun, b: MarkedRun, origin: Origin, gate: Gate): Ruling[] {
  const { benchmark } = b.testbed;
  const { cases } = casesOfOrigin(b, origin);
  const attempts = cases.flatMap((marked) => marked.attempts);
  const spent = sampleOf(cases, perAttempt(costOfAttempt), benchmark);
  // A failed attempt may have had no chance to report its cost, but an answer that leaves it out hides it.
  const unpriced = attempts.filter(
    ({ result }) => result.status === 'answered' && result.usage?.cost_usd === undefined,
  );
  return [
    ...ceiling(
      'cost',
      spent.length > 0 ? sampleMean(spent) : null,
      gate.max_cost_per_case_usd,
      'USD a case',
      unpriced.length,
    ),
    ...ceiling('latency', latencyAt(cases, 0.95), gate.max_latency_p95_ms, 'ms at the 95th percentile'),
    ...gate.critical_categories.map((critical) => criticalCategory(a, b, critical, gate)),
    ...gate.critical_cases.map((caseId) => criticalCase(b, caseId)),
  ];
}

function ceiling(
  rule: string,
  found: number | null,
  limit: number | undefined,
  unit: string,
  unreported = 0,
): Ruling[] {
  if (limit === undefined) return [];
  if (found === null)
    return [{ rule, verdict: 'INCONCLUSIVE', reason: `B reports no ${rule}, so the ceiling cannot be checked.` }];
  const measured = `B takes ${+found.toPrecision(4)} ${unit}`;
  if (found > limit + ROUNDING)
    return [{ rule, verdict: 'BLOCK', reason: `${measured}, over the ceiling of ${limit}.` }];
  if (unreported > 0)
    return [{ rule, verdict: 'INCONCLUSIVE', reason: `${unreported} of B's answers report no ${rule}.` }];
  return [{ rule, verdict: 'PASS', reason: `${measured}, within the ceiling of ${limit}.` }];
}

function criticalCategory(
  a: MarkedRun,
  b: MarkedRun,
  critical: Gate['critical_categories'][number],
  gate: Gate,
): Ruling {
  const { category, min_accuracy = 0, max_drop_points = gate.margin_points } = critical;
  const rule = `category ${category}`;
  const { benchmark } = b.testbed;
  const inCategory = ({ cases }: MarkedRun, origin: Origin) =>
    cases.filter(({ label }) => label.category === category && label.origin === origin);
  const measured = (['simulated', 'collected'] as const).flatMap((origin) => {
    const change = testPair(inCategory(a, origin), inCategory(b, origin), benchmark).difference.estimate;
    const accuracy = accuracyOf(inCategory(b, origin), benchmark).estimate;
    if (change === null || accuracy === null) return [];
    const found = `B scores ${asPoints(accuracy)}% on its ${origin} cases`;
    if (accuracy < min_accuracy - ROUNDING)
      return [{ held: false, reason: `${found}, under the minimum of ${asPoints(min_accuracy)}%.` }];
    const held = -change <= max_drop_points / 100 + ROUNDING;
    return [
      {
        held,
        reason: `${found}, ${asPoints(Math.abs(change))} points ${change < 0 ? 'below' : 'above'} A; it may drop ${max_drop_points}.`,
      },
    ];
  });
  const worst = measured.find(({ held }) => !held) ?? measured[0];
  if (!worst) return { rule, verdict: 'INCONCLUSIVE', reason: 'The runs have no scored case in it.' };
  return { rule, verdict: worst.held ? 'PASS' : 'BLOCK', reason: worst.reason };
}

function criticalCase(b: MarkedRun, caseId: string): Ruling {
  const rule = `case ${caseId}`;
  const marked = b.cases.find(({ label }) => label.case_id === caseId);
  if (!marked)
    return { rule, verdict: 'INCONCLUSIVE', reason: 'It is not among the cases run, or its label is unresolved.' };
  const { attempts, gaps, pending } = marked;
  const wrong = sum(attempts.map(({ right }) => Number(!right)));
  if (wrong > 0) return { rule, verdict: 'BLOCK', reason: `B fails it in ${wrong} of ${attempts.length} attempts.` };
  if (gaps + pending > 0)
    return { rule, verdict: 'INCONCLUSIVE', reason: `${gaps + pending} of B's attempts at it are missing.` };
  return { rule, verdict: 'PASS', reason: 'B gets it right in every attempt.' };
}
