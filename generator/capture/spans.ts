import type { Span } from '../../contract/telemetry.js';
import { isBlemishCode } from '../../simulator/failures.js';
import { NO_PARENT, type Recording, userRequests } from '../../simulator/recording.js';
import { hiddenBy } from '../scenarios/blind-spots.js';
import type { Scenario } from '../scenarios/scenario.js';
import { calendar } from './calendar.js';
import { recordsSpans, SpanConventions } from './span-conventions.js';
import type { TraceIds } from './trace-ids.js';
import { worldOf } from './world/world.js';

/** The traces whose user's request failed, or missed its journey's objective. */
function badTraces({ objectives, badTraceShare }: Scenario, recording: Recording): Set<number> {
  const allowedUs = new Map(objectives.map(({ journey, latency_ms }) => [journey, 1000 * latency_ms]));
  const requests = badTraceShare === undefined ? [] : userRequests(recording);
  return new Set(
    requests.flatMap(({ trace, instance, code, durationUs }) =>
      code !== null || durationUs > (allowedUs.get(instance) ?? durationUs) ? trace : [],
    ),
  );
}

export function captureSpans(scenario: Scenario, recording: Recording, ids: TraceIds): Span[] {
  const { epochMs, windowStartUs, windowEndUs } = scenario.timeline;
  const table = recording.spans;
  const iso = calendar(epochMs, 6);
  const untraced = hiddenBy(scenario, 'no-spans');
  const world = scenario.system.platform && worldOf(scenario, recording);
  const conventions = world && new SpanConventions(world);
  const bad = badTraces(scenario, recording);
  const rows = table
    .rowsWhere((row) => ids.sampled(table.trace(row), bad.size > 0 && bad.has(table.trace(row))))
    .sort((a, b) => table.trace(a) - table.trace(b) || table.startUs(a) - table.startUs(b));
  const spans: Span[] = [];
  for (const row of rows) {
    const record = table.span(row);
    const { trace, id, parent, component, instance, name, kind, peer, startUs, durationUs, code, attempt } = record;
    if (startUs < windowStartUs || startUs + durationUs >= windowEndUs || untraced.includes(component)) continue;
    if (world && !recordsSpans(world, component)) continue;
    const outcome = isBlemishCode(code) ? code?.toLowerCase() : undefined;
    const described = conventions?.describe(table.shape(row), record);
    spans.push({
      trace_id: ids.traceId(trace),
      span_id: ids.spanId(trace, id),
      parent_span_id: parent === NO_PARENT ? null : ids.spanId(trace, parent),
      component,
      instance,
      name: described?.name ?? name,
      kind: described?.kind ?? kind,
      peer: peer ?? undefined,
      start: iso(startUs),
      duration_ms: durationUs / 1000,
      status: code && !outcome ? 'error' : 'ok',
      code: outcome ? undefined : (code ?? undefined),
      attempt: attempt > 1 ? attempt : undefined,
      attributes: outcome ? { outcome } : described?.attributes,
      events: code && described ? conventions?.eventsOf(record, iso(startUs + durationUs)) : undefined,
    });
  }
  return spans;
}
