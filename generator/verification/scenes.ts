import type { Evidence } from '../../contract/evidence.js';
import type { Scene } from '../../faults/signatures/conditions.js';
import { Period, type Telemetry } from '../../faults/signatures/period.js';
import { NO_PARENT, NO_TRACE, type Recording } from '../../simulator/recording.js';
import { SpanTable } from '../../simulator/span-table.js';
import { topologyOf } from '../capture/topology.js';
import type { Scenario } from '../scenarios/scenario.js';

const CHANGE_LOOKBACK_US = 30_000_000;

const justBefore =
  (onsetUs: number) =>
  ({ timeUs }: { timeUs: number }) =>
    timeUs <= onsetUs && timeUs >= onsetUs - CHANGE_LOOKBACK_US;

/** The unsampled telemetry after the onset, beside the control or, without one, the baseline. */
export function unsampledScene(
  { system, timeline, changes }: Omit<Scenario, 'injection'>,
  run: Recording,
  control: Recording | null,
): Scene {
  const { windowStartUs, onsetUs, windowEndUs } = timeline;
  return {
    topology: topologyOf(system),
    after: new Period(run, onsetUs, windowEndUs),
    reference: control ? new Period(control, onsetUs, windowEndUs) : new Period(run, windowStartUs, onsetUs),
    changes: changes.filter(justBefore(onsetUs)),
  };
}

/** A case's ids are text, and a table's are numbers. No signature reads a span's trace, instance or kind. */
function tableOf(spans: Evidence['spans'], us: (time: string) => number): SpanTable {
  const numbers = new Map<string | null, number>([[null, NO_PARENT]]);
  const numberOf = (id: string | null) => {
    const number = numbers.get(id) ?? numbers.size;
    if (number === numbers.size) numbers.set(id, number);
    return number;
  };
  const table = new SpanTable();
  for (const span of spans) {
    table.push({
      trace: NO_TRACE,
      id: numberOf(span.span_id),
      parent: numberOf(span.parent_span_id),
      component: span.component,
      instance: span.component,
      name: span.name,
      kind: span.peer ? 'client' : 'server',
      peer: span.peer ?? null,
      startUs: us(span.start),
      durationUs: Math.round(1000 * span.duration_ms),
      code: span.code ?? null,
      attempt: span.attempt ?? 1,
    });
  }
  return table;
}

/** What can be seen from an agent's six files and the onset alone. */
export function evidenceScene({ task, topology, metrics, logs, spans, changes }: Evidence, onset: string): Scene {
  const startMs = Date.parse(task.window.start);
  const us = (time: string) => 1000 * (Date.parse(time) - startMs);
  const telemetry: Telemetry = {
    samples: metrics.rows.map(({ time, component, instance, values }) => ({
      timeUs: us(time),
      component,
      instance,
      values,
    })),
    logs: logs.map(({ time, component, message, peer }) => ({
      timeUs: us(time),
      component,
      message,
      peer: peer ?? null,
    })),
    spans: tableOf(spans, us),
  };
  const onsetUs = us(onset);
  return {
    topology,
    after: new Period(telemetry, onsetUs, us(task.window.end)),
    reference: new Period(telemetry, 0, onsetUs),
    changes: changes.map((change) => ({ ...change, timeUs: us(change.time) })).filter(justBefore(onsetUs)),
  };
}
