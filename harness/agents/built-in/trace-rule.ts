import { mean, sum } from '../../../contract/averages.js';
import type { Evidence } from '../../../contract/evidence.js';
import { NO_FAULT } from '../../../contract/task.js';
import type { Span } from '../../../contract/telemetry.js';
import { groupBy } from '../../statistics/summaries.js';
import { findBreaches, isAllClear } from './breach.js';
import type { BuiltIn } from './built-in.js';
import { nameCauses } from './name-causes.js';
import { periodsOf } from './periods.js';

const CALLERS_MISTAKE = /UNAUTHENTICATED|PERMISSION_DENIED|UNIMPLEMENTED/;
/** A caller that has given up on a callee fails with no span below, so this share of its votes is enough to go on. */
const DEEPER_SHARE = 0.2;

const operationOf = ({ component, name, peer }: Span) => `${component}\n${name}\n${peer}`;

/** For each bad request, the component where its error or most of its extra time began, and then those above it. */
function paths({ task, spans }: Evidence): string[][] {
  const { calmUntilMs, onsetMs } = periodsOf(task);
  const byParent = groupBy(spans, (span) => `${span.trace_id} ${span.parent_span_id}`);
  const childrenOf = (span: Span): Span[] => byParent.get(`${span.trace_id} ${span.span_id}`) ?? [];
  const ownMs = (span: Span) => Math.max(0, span.duration_ms - sum(childrenOf(span).map((it) => it.duration_ms)));
  const calm = spans.filter(({ start }) => Date.parse(start) < calmUntilMs);
  const usualMs = new Map([...groupBy(calm, operationOf)].map(([name, alike]) => [name, mean(alike.map(ownMs))]));
  const extraMs = (span: Span) => ownMs(span) - (usualMs.get(operationOf(span)) ?? 0);
  // A collected case has no objectives, so each of its requests counts.
  const isBad = ({ instance, status, duration_ms }: Span) =>
    task.objectives.length === 0 ||
    task.objectives.some((it) => it.journey === instance && (status === 'error' || duration_ms > it.latency_ms));

  return [...groupBy(spans, (span) => span.trace_id).values()].flatMap((trace) => {
    const root = trace.find((span) => span.parent_span_id === null);
    if (!root || Date.parse(root.start) < onsetMs || !isBad(root)) return [];
    // A timeout cuts the chain of errors above its cause, so the time is followed instead.
    const failed = root.status === 'error' && !trace.some(({ code }) => code === 'DEADLINE_EXCEEDED');
    // One step down at most for each span, so that repeated span ids cannot make a loop.
    const origin = failed
      ? trace.reduce((span) => childrenOf(span).findLast(({ status }) => status === 'error') ?? span, root)
      : trace.reduce((worst, span) => (extraMs(span) > extraMs(worst) ? span : worst));
    const above = new Set([origin]);
    for (const span of above) above.add(trace.find(({ span_id }) => span_id === span.parent_span_id) ?? span);
    const path = [...new Set([origin.peer ?? origin.component, ...[...above].map(({ component }) => component)])];
    return [path.slice(CALLERS_MISTAKE.test(origin.code ?? '') ? 1 : 0)];
  });
}

/** Blames the component where most bad requests went wrong. It does not tell one fault from another. */
export const traceRule: BuiltIn = {
  version: '2',
  usesCatalog: false,
  diagnose(evidence) {
    const { task, metrics, topology } = evidence;
    if (isAllClear(task, findBreaches(task, metrics))) return { cause_id: NO_FAULT };
    const votes = [...groupBy(paths(evidence), ([origin = '']) => origin)].sort(([, a], [, b]) => b.length - a.length);
    let [blamed = '', most = []] = votes[0] ?? [];
    for (const [origin, own] of votes) {
      if (own.length >= DEEPER_SHARE * most.length && own.some((path) => path.includes(blamed)))
        [blamed, most] = [origin, own];
    }
    // A queue fills because of whoever should empty it.
    const isQueue = topology.components.some(({ name, kind }) => name === blamed && kind === 'queue');
    const consumers = topology.calls.filter(({ from }) => isQueue && from === blamed).map(({ to }) => to);
    return nameCauses(task, [...consumers, blamed, ...votes.map(([origin]) => origin)], []);
  },
};
