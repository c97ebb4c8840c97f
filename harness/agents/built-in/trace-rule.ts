import { mean, sum } from '../../../contract/averages.js';
import type { Evidence } from '../../../contract/evidence.js';
import { NO_FAULT } from '../../../contract/task.js';
import type { Span } from '../../../contract/telemetry.js';
import { groupBy } from '../../statistics/summaries.js';
import { findBreaches, isAllClear } from './breach.js';
import type { BuiltIn } from './built-in.js';
import { nameCauses } from './name-causes.js';
import { periodsOf } from './periods.js';

const operationOf = ({ component, name, peer }: Span) => `${component}\n${name}\n${peer}`;

/** For each bad request, the component where its error or most of its extra time began. */
function origins({ task, spans }: Evidence): string[] {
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
    // One step down at most for each span, so that repeated span ids cannot make a loop.
    const origin =
      root.status === 'error'
        ? trace.reduce((span) => childrenOf(span).findLast(({ status }) => status === 'error') ?? span, root)
        : trace.reduce((worst, span) => (extraMs(span) > extraMs(worst) ? span : worst));
    return origin.peer ?? origin.component;
  });
}

/** Blames the component where most bad requests went wrong. It does not tell one fault from another. */
export const traceRule: BuiltIn = {
  version: '1',
  usesCatalog: false,
  diagnose(evidence) {
    const { task, metrics } = evidence;
    if (isAllClear(task, findBreaches(task, metrics))) return { cause_id: NO_FAULT };
    const blamed = [...groupBy(origins(evidence), (component) => component)].sort(
      ([, a], [, b]) => b.length - a.length,
    );
    return nameCauses(
      task,
      blamed.map(([component]) => component),
      [],
    );
  },
};
