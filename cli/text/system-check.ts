import type { SystemCheck } from '../../api/check-system.js';
import { percent } from '../../contract/percent.js';
import { table } from '../terminal.js';

function reasonsText(leftOut: Record<string, string>): string[] {
  const byReason = new Map<string, string[]>();
  for (const [component, reason] of Object.entries(leftOut))
    byReason.set(reason, [...(byReason.get(reason) ?? []), component]);
  return [...byReason].map(([reason, components]) => `    ${components.join(', ')}: ${reason}`);
}

/** Reasons are given for the faults that have no target, and for those named in `explained`. */
export function systemCheckText(check: SystemCheck, explained: readonly string[]): string {
  const journeys = check.journeys.map(({ journey, requests, bad, median_ms, p95_ms, met, objective, suggested }) => [
    journey,
    `${Math.round(median_ms)} ms`,
    `${Math.round(p95_ms)} ms`,
    `${percent(objective.target)} in ${objective.latency_ms} ms`,
    `${bad} of ${requests}`,
    met ? 'yes' : 'NO',
    `{ latency_ms: ${suggested.latency_ms}, target: ${suggested.target} }`,
  ]);
  const components = check.components.map(({ component, requests_per_s, error_share, worker_load, cpu_load }) => [
    component,
    requests_per_s.toFixed(1),
    percent(error_share),
    percent(worker_load, 0),
    percent(cpu_load, 0),
  ]);
  const faults = check.faults.flatMap(({ fault, targets, left_out }) => [
    `  ${fault}: ${targets.join(', ') || 'NO TARGET'}`,
    ...(targets.length === 0 || explained.includes(fault) ? reasonsText(left_out) : []),
  ]);
  return [
    table([['Journey', 'Median', 'p95', 'Objective', 'Bad', 'Met', 'Suggested objective'], ...journeys]),
    table([['Component', 'Requests/s', 'Errors', 'Workers busy', 'CPU of limit'], ...components]),
    ['Where faults are drawn (--fault ID says why not elsewhere):', ...faults].join('\n'),
    `${check.system} is ${check.healthy ? 'healthy' : 'NOT healthy'} with no fault, at ${check.requests_per_s} requests a second and ${check.calls_per_request.toFixed(1)} calls a request.` +
      (check.healthy
        ? ''
        : ' Loosen the objectives, or give the busiest components more workers, replicas or connections.'),
  ].join('\n\n');
}
