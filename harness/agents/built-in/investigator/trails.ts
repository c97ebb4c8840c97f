import { sum } from '../../../../contract/averages.js';
import { groupBy } from '../../../../contract/group-by.js';
import { awaited, type Call, linkTimeMs, ownTimeMs } from './call-tree.js';
import type { Incident } from './incident.js';
import { firstAttempts, type Norm } from './norms.js';

/** What went wrong in the call at which a trail ends. */
export type Ending =
  | 'slow-inside'
  | 'failed-inside'
  | 'many-calls'
  | 'slow-link'
  | 'unanswered'
  | 'turned-away'
  | 'answer-refused'
  | 'gave-up-early';

/** One bad request, followed down to where its time or its error began. */
export interface Trail {
  ending: Ending;
  caller: string;
  callee: string;
  /** Every component on the way down. */
  through: string[];
  /** Those that had answered the caller before this call, and so may have given it a bad value. */
  answeredEarlier: string[];
  code: string | undefined;
  /** Whether the callee records spans. */
  traced: boolean;
  trace_id: string;
  span_id: string;
}

export type NormOf = (call: Call) => Norm;
type Step = Ending | Call;

const failed = ({ span }: Call) => span.status === 'error';
const timedOut = ({ span }: Call) => span.code === 'DEADLINE_EXCEEDED';

/** Goes where most of the extra time went. */
function followTime(call: Call, normOf: NormOf): Step {
  const norm = normOf(call);
  const extraMs = (made: Call) => made.span.duration_ms - normOf(made).typicalMs;
  const steps: [Step, number][] = [
    ['slow-inside', ownTimeMs(call) - norm.ownMs],
    [call.served ? 'slow-link' : 'unanswered', linkTimeMs(call) - norm.linkMs],
  ];
  for (const calls of groupBy(awaited(call), ({ callee }) => callee).values()) {
    const slowest = calls.reduce((a, b) => (extraMs(b) > extraMs(a) ? b : a));
    steps.push([slowest, sum(calls.map(extraMs))]);
  }
  if (firstAttempts(call) > 2 * norm.mostCalls + 1) return 'many-calls';
  return steps.reduce((a, b) => (b[1] > a[1] ? b : a))[0];
}

/** Goes to the failure that the callee passed on, if it has one. */
function followError(call: Call, normOf: NormOf): Step {
  if (timedOut(call)) return followTime(call, normOf);
  if (call.traced && !call.served) return 'turned-away';
  if (call.served && call.served.status !== 'error') return 'answer-refused';
  return awaited(call).findLast(failed) ?? 'failed-inside';
}

export function follow(call: Call, normOf: NormOf, above: Call[] = []): Trail {
  const parent = above.at(-1);
  const early = timedOut(call) && call.span.duration_ms < normOf(call).slowMs;
  const step = early ? 'gave-up-early' : failed(call) ? followError(call, normOf) : followTime(call, normOf);
  if (typeof step !== 'string') return follow(step, normOf, [...above, call]);
  const earlier = parent?.calls.filter((made) => made.startMs < call.startMs && !failed(made)) ?? [];
  return {
    ending: step,
    caller: call.caller,
    callee: call.callee,
    through: [...above, call].map(({ callee }) => callee),
    answeredEarlier: earlier.map(({ callee }) => callee),
    code: call.span.code,
    traced: call.traced,
    trace_id: call.span.trace_id,
    span_id: call.span.span_id,
  };
}

/** Follows each request that missed a breached objective or, with no objectives, that failed or was unusually slow. */
export function followBadRequests(requests: readonly Call[], normOf: NormOf, incident: Incident): Trail[] {
  const limitsMs = new Map(incident.breaches.map(({ objective }) => [objective.journey, objective.latency_ms]));
  const isBad = (request: Call) => {
    // As in the metrics, the instance of a user's request is its journey.
    const limitMs =
      limitsMs.size > 0 ? limitsMs.get(request.span.instance ?? request.span.name) : 2 * normOf(request).slowMs;
    return limitMs !== undefined && (failed(request) || (limitMs > 0 && request.span.duration_ms > limitMs));
  };
  return requests
    .filter((request) => request.startMs >= incident.onsetMs && isBad(request))
    .map((request) => follow(request, normOf));
}
