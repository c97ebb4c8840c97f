import type { ChangedSignals } from '../../../contract/case-record.js';
import { logPattern } from '../../../contract/log-pattern.js';
import type { Trace } from '../evidence/traces.js';
import { gist } from '../format.js';
import type { Params } from '../route.js';
import { at, toSpan } from './focus.js';
import type { PaneProps, TimedLine } from './incident.js';

export interface Signal {
  kind: 'metric' | 'log' | 'span';
  text: string;
  params: Params;
}

export interface Searched {
  pane: PaneProps;
  changed: ChangedSignals;
  onsetMs: number;
  lines: TimedLine[];
  traces: Trace[];
}

const ARROWS = { up: '↑', down: '↓' };

function metricSignals({ pane, changed }: Searched, name: string): Signal[] {
  const instances = pane.incident.metrics.components.get(name);
  const seen = changed.metrics.filter(
    ({ component, instance, metric }) => component === name && instances?.get(instance)?.has(metric),
  );
  const byText = new Map(seen.map(({ metric, direction }) => [`${metric} ${ARROWS[direction]}`, metric]));
  return [...byText].map(([text, metric]) => ({ kind: 'metric', text, params: { tab: 'metrics', metric } }));
}

function logSignals({ pane, changed, onsetMs, lines }: Searched, name: string): Signal[] {
  const unseen = new Set(changed.logs.filter(({ component }) => component === name).map(({ pattern }) => pattern));
  const firsts = lines.filter(
    ({ component, timeMs, message }) =>
      unseen.size > 0 && component === name && timeMs >= onsetMs && unseen.delete(logPattern(message)),
  );
  return firsts.map(({ message, line, timeMs }) => ({
    kind: 'log',
    text: gist(message),
    params: { ...at(pane, timeMs), tab: 'logs', line },
  }));
}

/** An entity with no spans of its own, such as a provider, is seen in the calls to it. */
function spanSignals({ pane, changed, onsetMs, traces }: Searched, name: string): Signal[] {
  const after = traces.flatMap(({ spans }) => spans.filter(({ startMs }) => startMs >= onsetMs));
  const side = after.some(({ component }) => component === name) ? 'component' : 'peer';
  const own = after.filter((span) => span[side] === name).sort((a, b) => b.duration_ms - a.duration_ms);
  // Errors and durations tell more than counts.
  const byAspect = changed.spans.toSorted((a, b) => b.aspect.localeCompare(a.aspect));
  return byAspect.flatMap(({ component, name: operation, aspect, direction }): Signal[] => {
    const example = own.find(
      (span) =>
        span.component === component && span.name === operation && (aspect !== 'errors' || span.status === 'error'),
    );
    const text = `${aspect} ${ARROWS[direction]} ${operation}${side === 'peer' ? `, from ${component}` : ''}`;
    return example ? [{ kind: 'span', text, params: toSpan(pane, example) }] : [];
  });
}

/** What the fault changed at an entity. The record was made before sampling and blind spots, so only what is in the evidence counts. */
export function signalsOf(searched: Searched, name: string): Signal[] {
  return [metricSignals, logSignals, spanSignals].flatMap((find) => find(searched, name));
}
