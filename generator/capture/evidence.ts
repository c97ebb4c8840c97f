import type { Evidence } from '../../contract/evidence.js';
import { METRIC_NAMES, type MetricTable } from '../../contract/metrics.js';
import { newTask, withColumns } from '../../contract/new-task.js';
import { ALL_METRIC_NAMES } from '../../contract/platform-metrics.js';
import type { Change, LogLine } from '../../contract/telemetry.js';
import { topologyOf } from '../../contract/topology.js';
import { allowedCauses, type Candidate } from '../../faults/eligibility.js';
import type { InjectionEntry } from '../../faults/injection.js';
import type { Additions } from '../../simulator/added/additions.js';
import { NO_TRACE, type Recording, type Sample } from '../../simulator/recording.js';
import { hiddenBy, wasScraped } from '../scenarios/blind-spots.js';
import { changesAsMade } from '../scenarios/diffs.js';
import type { ChangeEvent, Scenario, Timeline } from '../scenarios/scenario.js';
import { calendar } from './calendar.js';
import { objectHistory } from './objects/history.js';
import { scrapeSeries } from './series/scrape-series.js';
import { captureSpans } from './spans.js';
import { telemetryOf } from './telemetry.js';
import { TraceIds } from './trace-ids.js';
import { worldOf } from './world/world.js';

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

export function captureLogs(scenario: Scenario, recording: Recording, ids: TraceIds): LogLine[] {
  const { epochMs, windowStartUs, windowEndUs } = scenario.timeline;
  const iso = calendar(epochMs);
  const unlogged = hiddenBy(scenario, 'no-logs');
  const lines: LogLine[] = [];
  for (const line of telemetryOf(recording, scenario).logs.toSorted(byTime)) {
    const { timeUs, component, instance, level, message, trace, peer, words } = line;
    if (timeUs < windowStartUs || timeUs >= windowEndUs || unlogged.includes(component)) continue;
    const time = iso(timeUs);
    if (words) lines.push({ time, component, instance, ...words });
    else {
      const trace_id = trace === NO_TRACE ? undefined : ids.traceId(trace);
      lines.push({ time, component, instance, level, message, trace_id, peer: peer ?? undefined });
    }
  }
  return lines;
}

export const changeLog = (changes: readonly ChangeEvent[], { epochMs }: Timeline): Change[] =>
  changes.map(({ timeUs, sideEffect: _effect, needed: _needed, ...change }) => ({
    time: calendar(epochMs)(timeUs),
    ...change,
  }));

const alertText = (journey: string) =>
  `${journey}: in the last minute, more requests were failed, slow, stale or degraded than its objective allows.`;

/** What an operator would have of a run: the window only, traces sampled, and less what the blind spots hide. */
export function captureEvidence(
  caseId: string,
  scenario: Scenario,
  candidates: readonly Candidate[],
  recording: Recording,
  journal: readonly InjectionEntry[] = [],
): Evidence {
  const { timeline, objectives, alert, additions } = scenario;
  const { windowStartUs, windowEndUs } = timeline;
  const iso = calendar(timeline.epochMs);
  const scraped = (sample: Sample) => wasScraped(scenario, sample);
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
    faults: faults.map(({ id, category, description, platform_description, blame }) => ({
      id,
      category,
      description: (alert && platform_description) ?? description,
      blame,
    })),
  });
  return {
    task: additions ? withColumns(task, additions.metrics) : task,
    topology: topologyOf(scenario.system),
    metrics: metricTable(recording.samples.filter(scraped), timeline, additions),
    logs: captureLogs(scenario, recording, ids),
    spans: captureSpans(scenario, recording, ids),
    changes: changeLog(changesAsMade(scenario, journal), timeline),
  };
}

/** The two further files of a case on a platform. No check reads them, so they are made only for a case that is kept. */
export function capturePlatform(
  scenario: Scenario,
  recording: Recording,
  journal: readonly InjectionEntry[],
): Pick<Evidence, 'series' | 'objects'> {
  if (!scenario.system.platform) return {};
  const world = worldOf(scenario, recording);
  const history = objectHistory(world, changesAsMade(scenario, journal));
  const iso = calendar(scenario.timeline.epochMs);
  return {
    series: scrapeSeries(world, history),
    objects: history.map(({ timeUs, ...state }) => ({ time: iso(timeUs), ...state })),
  };
}
