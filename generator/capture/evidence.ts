import type { Evidence } from '../../contract/evidence.js';
import { METRIC_NAMES, type MetricTable } from '../../contract/metrics.js';
import { newTask } from '../../contract/new-task.js';
import type { LogLine, Span } from '../../contract/telemetry.js';
import { allowedCauses, type Candidate } from '../../faults/eligibility.js';
import { chance, mix, mixText, Purpose } from '../../simulator/draws.js';
import { NO_PARENT, NO_TRACE, type Recording, type Sample } from '../../simulator/recording.js';
import type { Scenario, Timeline } from '../scenarios/scenario.js';
import { calendar } from './calendar.js';
import { topologyOf } from './topology.js';

const BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
const hex = (word: number) =>
  `${BYTES[word >>> 24]}${BYTES[(word >>> 16) & 255]}${BYTES[(word >>> 8) & 255]}${BYTES[word & 255]}`;

/** The window's rows, by time. Rows of one time keep their order, which is the same whatever the fault. */
export function metricTable(
  samples: readonly Sample[],
  { epochMs, windowStartUs, windowEndUs }: Timeline,
): MetricTable {
  const iso = calendar(epochMs);
  const rows = samples
    .filter(({ timeUs }) => timeUs > windowStartUs && timeUs <= windowEndUs)
    .sort((a, b) => a.timeUs - b.timeUs)
    .map(({ timeUs, component, instance, values }) => ({ time: iso(timeUs), component, instance, values }));
  return { columns: METRIC_NAMES, rows };
}

const idKeyOf = ({ streamKey }: Scenario) => mixText(0, `${streamKey}/ids`);

/** Says whether a span's trace is one of those that reach the evidence. */
export function traceSampler(scenario: Scenario): (trace: number) => boolean {
  const idKey = idKeyOf(scenario);
  const share = Math.min(
    scenario.traceShare,
    ...scenario.blindSpots.flatMap((spot) => (spot.kind === 'sparse-traces' ? spot.share : [])),
  );
  return (trace) => chance((idKey + trace) | 0, Purpose.Sampling, share);
}

/** What an operator would have of a run: the window only, traces sampled, and less what the blind spots hide. */
export function captureEvidence(
  caseId: string,
  scenario: Scenario,
  candidates: readonly Candidate[],
  recording: Recording,
): Evidence {
  const { timeline, blindSpots, objectives } = scenario;
  const { windowStartUs, windowEndUs } = timeline;
  const iso = calendar(timeline.epochMs);
  const fineIso = calendar(timeline.epochMs, 6);
  const hiddenBy = (kind: string) =>
    blindSpots.flatMap((spot) => (spot.kind === kind && 'component' in spot ? spot.component : []));
  const [unlogged, untraced] = [hiddenBy('no-logs'), hiddenBy('no-spans')];
  const scraped = ({ component, timeUs }: Sample) =>
    !blindSpots.some(
      (spot) =>
        spot.kind === 'scrape-gap' && spot.component === component && timeUs >= spot.fromUs && timeUs <= spot.toUs,
    );

  const idKey = idKeyOf(scenario);
  const traceIds = new Map<number, string>();
  const traceId = (trace: number) => {
    const id = traceIds.get(trace) ?? [0, 1, 2, 3].map((word) => hex(mix(mix(idKey, word), trace))).join('');
    traceIds.set(trace, id);
    return id;
  };
  // The spans of a trace share the first half of their ids, which makes the file much smaller once zipped.
  const spanId = (trace: number, id: number) => traceId(trace).slice(-8) + hex(mix(idKey, id));

  const logs = recording.logs
    .filter(({ timeUs, component }) => timeUs >= windowStartUs && timeUs < windowEndUs && !unlogged.includes(component))
    .sort((a, b) => a.timeUs - b.timeUs)
    .map(({ timeUs, component, instance, level, message, trace, peer }): LogLine => {
      return {
        time: iso(timeUs),
        component,
        instance,
        level,
        message,
        trace_id: trace === NO_TRACE ? undefined : traceId(trace),
        peer: peer ?? undefined,
      };
    });
  const sampled = traceSampler(scenario);
  const table = recording.spans;
  const inWindow = (row: number) =>
    table.startUs(row) >= windowStartUs && table.startUs(row) + table.durationUs(row) < windowEndUs;
  const spans = table
    .rowsWhere((row) => sampled(table.trace(row)) && inWindow(row) && !untraced.includes(table.shape(row).component))
    .sort((a, b) => table.trace(a) - table.trace(b) || table.startUs(a) - table.startUs(b))
    .map((row): Span => {
      const span = table.span(row);
      return {
        trace_id: traceId(span.trace),
        span_id: spanId(span.trace, span.id),
        parent_span_id: span.parent === NO_PARENT ? null : spanId(span.trace, span.parent),
        component: span.component,
        instance: span.instance,
        name: span.name,
        kind: span.kind,
        peer: span.peer ?? undefined,
        start: fineIso(span.startUs),
        duration_ms: span.durationUs / 1000,
        status: span.code ? 'error' : 'ok',
        code: span.code ?? undefined,
        attempt: span.attempt > 1 ? span.attempt : undefined,
      };
    });
  const faults = [...new Set(candidates.map(({ fault }) => fault))].sort((a, b) => (a.id < b.id ? -1 : 1));
  return {
    task: newTask({
      case_id: caseId,
      window: { start: iso(windowStartUs), end: iso(windowEndUs) },
      reported_at: iso(timeline.reportedUs),
      objectives,
      allowed_causes: allowedCauses(candidates),
      faults: faults.map(({ id, category, description, blame }) => ({ id, category, description, blame })),
    }),
    topology: topologyOf(scenario.system),
    metrics: metricTable(recording.samples.filter(scraped), timeline),
    logs,
    spans,
    changes: scenario.changes.map(({ timeUs, ...change }) => ({ time: iso(timeUs), ...change })),
  };
}
