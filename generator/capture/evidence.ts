import type { Evidence } from '../../contract/evidence.js';
import { METRIC_NAMES, type MetricTable } from '../../contract/metrics.js';
import { newTask, withColumns } from '../../contract/new-task.js';
import { ALL_METRIC_NAMES } from '../../contract/platform-metrics.js';
import type { LogLine, Span } from '../../contract/telemetry.js';
import { topologyOf } from '../../contract/topology.js';
import { allowedCauses, type Candidate } from '../../faults/eligibility.js';
import type { Additions } from '../../simulator/added/additions.js';
import { isBlemishCode } from '../../simulator/failures.js';
import { NO_PARENT, NO_TRACE, type Recording, type Sample } from '../../simulator/recording.js';
import type { Scenario, Timeline } from '../scenarios/scenario.js';
import { calendar } from './calendar.js';
import { telemetryOf } from './telemetry.js';
import { TraceIds } from './trace-ids.js';

const byTime = (a: { timeUs: number }, b: { timeUs: number }) => a.timeUs - b.timeUs;

/** The window's rows, by time. Rows of one time keep their order, which is the same whatever the fault. */
export function metricTable(
  samples: readonly Sample[],
  { epochMs, windowStartUs, windowEndUs }: Timeline,
  additions?: Additions,
): MetricTable {
  const iso = calendar(epochMs);
  const rows: MetricTable['rows'] = [];
  const own = Object.keys(additions?.metrics ?? {});
  for (const { timeUs, component, instance, values, added } of samples.toSorted(byTime)) {
    if (timeUs <= windowStartUs || timeUs > windowEndUs) continue;
    const all = own.length > 0 ? [...values, ...own.map((name) => added?.[name] ?? null)] : values;
    rows.push({ time: iso(timeUs), component, instance, values: all });
  }
  return { columns: [...ALL_METRIC_NAMES.slice(0, samples[0]?.values.length ?? METRIC_NAMES.length), ...own], rows };
}

function hiddenBy({ blindSpots }: Scenario, kind: 'no-logs' | 'no-spans'): string[] {
  return blindSpots.flatMap((spot) => (spot.kind === kind ? spot.component : []));
}

function captureLogs(scenario: Scenario, recording: Recording, ids: TraceIds): LogLine[] {
  const { epochMs, windowStartUs, windowEndUs } = scenario.timeline;
  const iso = calendar(epochMs);
  const unlogged = hiddenBy(scenario, 'no-logs');
  const lines: LogLine[] = [];
  for (const { timeUs, component, instance, level, message, trace, peer } of telemetryOf(recording).logs.toSorted(
    byTime,
  )) {
    if (timeUs < windowStartUs || timeUs >= windowEndUs || unlogged.includes(component)) continue;
    const trace_id = trace === NO_TRACE ? undefined : ids.traceId(trace);
    lines.push({ time: iso(timeUs), component, instance, level, message, trace_id, peer: peer ?? undefined });
  }
  return lines;
}

function captureSpans(scenario: Scenario, { spans: table }: Recording, ids: TraceIds): Span[] {
  const { epochMs, windowStartUs, windowEndUs } = scenario.timeline;
  const iso = calendar(epochMs, 6);
  const untraced = hiddenBy(scenario, 'no-spans');
  const rows = table
    .rowsWhere((row) => ids.sampled(table.trace(row)))
    .sort((a, b) => table.trace(a) - table.trace(b) || table.startUs(a) - table.startUs(b));
  const spans: Span[] = [];
  for (const row of rows) {
    const { trace, id, parent, component, instance, name, kind, peer, startUs, durationUs, code, attempt } =
      table.span(row);
    if (startUs < windowStartUs || startUs + durationUs >= windowEndUs || untraced.includes(component)) continue;
    const outcome = isBlemishCode(code) ? code?.toLowerCase() : undefined;
    spans.push({
      trace_id: ids.traceId(trace),
      span_id: ids.spanId(trace, id),
      parent_span_id: parent === NO_PARENT ? null : ids.spanId(trace, parent),
      component,
      instance,
      name,
      kind,
      peer: peer ?? undefined,
      start: iso(startUs),
      duration_ms: durationUs / 1000,
      status: code && !outcome ? 'error' : 'ok',
      code: outcome ? undefined : (code ?? undefined),
      attempt: attempt > 1 ? attempt : undefined,
      attributes: outcome ? { outcome } : undefined,
    });
  }
  return spans;
}

const alertText = (journey: string) =>
  `${journey}: in the last minute, more requests were failed, slow, stale or degraded than its objective allows.`;

/** What an operator would have of a run: the window only, traces sampled, and less what the blind spots hide. */
export function captureEvidence(
  caseId: string,
  scenario: Scenario,
  candidates: readonly Candidate[],
  recording: Recording,
): Evidence {
  const { timeline, blindSpots, objectives, alert, additions } = scenario;
  const { windowStartUs, windowEndUs } = timeline;
  const iso = calendar(timeline.epochMs);
  const scraped = ({ component, timeUs }: Sample) =>
    !blindSpots.some(
      (spot) =>
        spot.kind === 'scrape-gap' && spot.component === component && timeUs >= spot.fromUs && timeUs <= spot.toUs,
    );
  const ids = new TraceIds(scenario);
  const faults = [...new Set(candidates.map(({ fault }) => fault))].sort((a, b) => (a.id < b.id ? -1 : 1));
  const task = newTask({
    case_id: caseId,
    window: { start: iso(windowStartUs), end: iso(windowEndUs) },
    reported_at: iso(timeline.reportedUs),
    ...(alert && {
      alert: { text: alertText(alert.journey), journey: alert.journey, time: iso(timeline.reportedUs) },
    }),
    objectives,
    allowed_causes: allowedCauses(candidates),
    faults: faults.map(({ id, category, description, blame }) => ({ id, category, description, blame })),
  });
  return {
    task: additions ? withColumns(task, additions.metrics) : task,
    topology: topologyOf(scenario.system),
    metrics: metricTable(recording.samples.filter(scraped), timeline, additions),
    logs: captureLogs(scenario, recording, ids),
    spans: captureSpans(scenario, recording, ids),
    changes: scenario.changes.map(({ timeUs, sideEffect: _hidden, ...change }) => ({ time: iso(timeUs), ...change })),
  };
}
