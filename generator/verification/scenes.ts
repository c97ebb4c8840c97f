import { delayMs } from '../../contract/dormancy.js';
import type { Evidence } from '../../contract/evidence.js';
import { USERS } from '../../contract/telemetry.js';
import { topologyOf } from '../../contract/topology.js';
import type { Scene } from '../../faults/signatures/conditions.js';
import { Period, type SeenLog, type Telemetry } from '../../faults/signatures/period.js';
import type { Additions } from '../../simulator/added/additions.js';
import { NO_PARENT, NO_TRACE, type Recording } from '../../simulator/recording.js';
import { SpanTable } from '../../simulator/span-table.js';
import { stackWith } from '../capture/added-stack.js';
import { calendar, microsecondsSince } from '../capture/calendar.js';
import { operationReader } from '../capture/span-conventions.js';
import { LineReader } from '../capture/speech/read-back.js';
import { telemetryOf } from '../capture/telemetry.js';
import type { World } from '../capture/world/world.js';
import type { Scenario } from '../scenarios/scenario.js';

const CHANGE_LOOKBACK_US = 30_000_000;

const justBefore =
  (onsetUs: number) =>
  ({ timeUs }: { timeUs: number }) =>
    timeUs <= onsetUs && timeUs >= onsetUs - CHANGE_LOOKBACK_US;

/** The unsampled telemetry after the onset, beside the control or, without one, the baseline. */
export function unsampledScene(scenario: Scenario, run: Recording, control: Recording | null): Scene {
  const { system, timeline, changes } = scenario;
  const { windowStartUs, onsetUs, windowEndUs } = timeline;
  const iso = calendar(timeline.epochMs);
  return {
    topology: topologyOf(system),
    after: new Period(telemetryOf(run, scenario), onsetUs, windowEndUs),
    reference: control
      ? new Period(telemetryOf(control, scenario), onsetUs, windowEndUs)
      : new Period(telemetryOf(run, scenario), windowStartUs, onsetUs),
    changes: changes
      .map((change) => ({ ...change, timeUs: change.timeUs + 1000 * delayMs({ ...change, time: iso(change.timeUs) }) }))
      .filter(justBefore(onsetUs)),
  };
}

/** A case's ids are text, and a table's are numbers. Nothing reads a span's trace or kind, or any instance but a journey. */
function tableOf(spans: Evidence['spans'], us: (time: string) => number, world?: World): SpanTable {
  const operationOf = world && operationReader(world);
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
      instance: span.component === USERS ? (span.instance ?? USERS) : span.component,
      name: operationOf?.(span) ?? span.name,
      kind: span.peer ? 'client' : 'server',
      peer: span.peer ?? null,
      startUs: us(span.start),
      durationUs: Math.round(1000 * span.duration_ms),
      code: span.code ?? (span.attributes?.outcome ? `${span.attributes.outcome}`.toUpperCase() : null),
      attempt: span.attempt ?? 1,
    });
  }
  return table;
}

const UNKNOWN_EVENT = { event: '', params: {} };

/** Events are told from their words, so a signature holds here only if the words give what it asks for. */
function readBack(logs: Evidence['logs'], us: (time: string) => number, additions?: Additions): SeenLog[] {
  const stack = stackWith(additions);
  const known = new Map<string, Map<string, Pick<SeenLog, 'event' | 'params'>>>();
  const seen: SeenLog[] = [];
  for (const line of logs) {
    const { time, component, level, message, peer = null } = line;
    const ofLevel = known.get(level) ?? new Map();
    let told = ofLevel.get(message);
    if (!told) {
      told = stack.recognise(line) ?? UNKNOWN_EVENT;
      known.set(level, ofLevel.set(message, told));
    }
    seen.push({ timeUs: us(time), component, event: told.event, params: told.params, peer, message });
  }
  return seen;
}

/** The same on a platform, where even a line's peer is known only if its words name it. */
function readStacksBack(logs: Evidence['logs'], us: (time: string) => number, world: World): SeenLog[] {
  const reader = new LineReader(world);
  return logs.flatMap((line) => {
    const { time, component, message } = line;
    const told = reader.read(line);
    const happenings = told.length > 0 ? told : [{ ...UNKNOWN_EVENT, peer: null }];
    return happenings.map((happening) => ({ timeUs: us(time), component, message, ...happening }));
  });
}

/** An agent's files as a verifier reads them. Times count from the window's start. */
export function telemetryIn({ task, metrics, logs, spans }: Evidence, additions?: Additions, world?: World): Telemetry {
  const own = Object.keys(additions?.metrics ?? {}).map((name) => [name, metrics.columns.indexOf(name)] as const);
  const us = microsecondsSince(task.window.start);
  return {
    samples: metrics.rows.map(({ time, component, instance, values }) => ({
      timeUs: us(time),
      component,
      instance,
      // With no platform, the catalog's own columns stand where a platform's would.
      values: additions ? values.slice(0, values.length - own.length) : values,
      ...(additions && { added: Object.fromEntries(own.map(([name, column]) => [name, values[column] ?? null])) }),
    })),
    logs: world ? readStacksBack(logs, us, world) : readBack(logs, us, additions),
    spans: tableOf(spans, us, world),
  };
}

/** What can be seen from an agent's files and the onset alone. */
export function evidenceScene(evidence: Evidence, onset: string, additions?: Additions, world?: World): Scene {
  const { task, topology, changes } = evidence;
  const telemetry = telemetryIn(evidence, additions, world);
  const us = microsecondsSince(task.window.start);
  const onsetUs = us(onset);
  return {
    topology,
    after: new Period(telemetry, onsetUs, us(task.window.end)),
    reference: new Period(telemetry, 0, onsetUs),
    changes: changes
      .map((change) => ({ ...change, timeUs: us(change.time) + 1000 * delayMs(change) }))
      .filter(justBefore(onsetUs)),
  };
}
