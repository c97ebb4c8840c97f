import { mean, sum } from '../../../contract/averages.js';
import type { Evidence } from '../../../contract/evidence.js';
import { groupBy } from '../../../contract/group-by.js';
import { NO_FAULT } from '../../../contract/task.js';
import type { Span } from '../../../contract/telemetry.js';
import { commonest } from '../../statistics/summaries.js';
import { alertedObjective, isAllClear } from './breach.js';
import type { BuiltIn } from './built-in.js';
import { nameCauses } from './name-causes.js';
import { periodsOf } from './periods.js';

const CALLERS_MISTAKE = /UNAUTHENTICATED|PERMISSION_DENIED|UNIMPLEMENTED/;
/** A caller that has given up on a callee fails with no span below, so this share of its votes is enough to go on. */
const DEEPER_SHARE = 0.2;
/** On a platform these mostly suffer from what a caller does, and seldom have a fault of their own. */
const STORES = ['database', 'cache', 'provider'];

const operationOf = ({ component, name, peer }: Span) => `${component}\n${name}\n${peer}`;

const outcomeOf = ({ attributes }: Span) => attributes?.outcome;

/** In a request that was answered badly, the message that it sent to a queue that is behind, or the call that failed. */
function flawIn(trace: Span[], root: Span): Span | undefined {
  if (outcomeOf(root) === 'stale') return trace.find(({ kind }) => kind === 'producer');
  return outcomeOf(root) === 'degraded' ? trace.find(({ status, peer }) => status === 'error' && peer) : undefined;
}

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
  const alerted = alertedObjective(task);
  const objectives = alerted ? [alerted] : task.objectives;
  const isBad = (root: Span) =>
    objectives.length === 0 ||
    objectives.some(
      ({ journey, latency_ms }) =>
        journey === root.instance && (root.status === 'error' || root.duration_ms > latency_ms || outcomeOf(root)),
    );

  return [...groupBy(spans, (span) => span.trace_id).values()].flatMap((trace) => {
    const root = trace.find((span) => span.parent_span_id === null);
    if (!root || Date.parse(root.start) < onsetMs || !isBad(root)) return [];
    // A timeout cuts the chain of errors above its cause, so the time is followed instead.
    const flaw = alerted && flawIn(trace, root);
    const failed = root.status === 'error' && !trace.some(({ code }) => code === 'DEADLINE_EXCEEDED');
    // One step down at most for each span, so that repeated span ids cannot make a loop.
    const origin =
      flaw || failed
        ? trace.reduce((span) => childrenOf(span).findLast(({ status }) => status === 'error') ?? span, flaw ?? root)
        : trace.reduce((worst, span) => (extraMs(span) > extraMs(worst) ? span : worst));
    const above = new Set([origin]);
    for (const span of above) above.add(trace.find(({ span_id }) => span_id === span.parent_span_id) ?? span);
    const path = [...new Set([origin.peer ?? origin.component, ...[...above].map(({ component }) => component)])];
    return [path.slice(CALLERS_MISTAKE.test(origin.code ?? '') ? 1 : 0)];
  });
}

/** The components where bad requests went wrong, with their votes, and all those that the rule blames, likeliest first. */
export function followTraces(evidence: Evidence): { votes: Map<string, number>; ranked: string[] } {
  const { task, topology } = evidence;
  const votes = [...groupBy(paths(evidence), ([origin = '']) => origin)].sort(([, a], [, b]) => b.length - a.length);
  let [blamed = '', most = []] = votes[0] ?? [];
  for (const [origin, own] of votes) {
    if (own.length >= DEEPER_SHARE * most.length && own.some((path) => path.includes(blamed)))
      [blamed, most] = [origin, own];
  }
  const kind = topology.components.find(({ name }) => name === blamed)?.kind ?? '';
  // A queue fills because of whoever should empty it.
  const consumers = topology.calls.filter(({ from }) => kind === 'queue' && from === blamed).map(({ to }) => to);
  const caller = task.alert && STORES.includes(kind) ? commonest(most.map(([, above]) => above)) : undefined;
  return {
    votes: new Map(votes.map(([origin, own]) => [origin, own.length])),
    ranked: [...consumers, ...(caller ? [caller] : []), blamed, ...votes.map(([origin]) => origin)],
  };
}

/** Blames the component where most bad requests went wrong. It does not tell one fault from another. */
export const traceRule: BuiltIn = {
  version: '3',
  usesCatalog: false,
  diagnose: (evidence) =>
    isAllClear(evidence) ? { cause_id: NO_FAULT } : nameCauses(evidence.task, followTraces(evidence).ranked, []),
};
