import { type Evidence, evidenceFrom } from '../../contract/evidence.js';
import { once } from '../../contract/once.js';
import type { Task } from '../../contract/task.js';
import type { LogLine, Span } from '../../contract/telemetry.js';
import { topologyOf } from '../../contract/topology.js';
import { type Recording, userRequests } from '../../simulator/recording.js';
import { journeySamples } from '../../simulator/telemetry/journeys.js';
import { calendar } from '../capture/calendar.js';
import { captureLogs, changeLog, metricTable } from '../capture/evidence.js';
import { objectHistory } from '../capture/objects/history.js';
import { scrapeSeries } from '../capture/series/scrape-series.js';
import { captureSpans } from '../capture/spans.js';
import { TraceIds } from '../capture/trace-ids.js';
import { worldOf } from '../capture/world/world.js';
import { wasScraped } from '../scenarios/blind-spots.js';
import type { Scenario } from '../scenarios/scenario.js';
import type { LiveRun } from './live-run.js';

/** What began this long before the report has ended by it, and need be put into words only once. */
const SETTLED_US = 90_000_000;

/** The usual sample, and the traces that a probe kept. */
class ProbedIds extends TraceIds {
  readonly kept = new Set<number>();

  override sampled(trace: number, bad?: boolean): boolean {
    return super.sampled(trace, bad) || this.kept.has(trace);
  }
}

/** The evidence of a run that goes on. Up to the report, it is the case's own. */
export class Present {
  /** The lines that probes turned on. */
  readonly debugLines: LogLine[] = [];
  readonly ids: ProbedIds;
  private readonly settledUs: number;
  private settledLogs: LogLine[] | undefined;
  private settledSpans: Span[] | undefined;

  constructor(
    private readonly scenario: Scenario,
    private readonly task: Task,
    private readonly run: LiveRun,
  ) {
    this.ids = new ProbedIds(scenario);
    this.settledUs = Math.max(scenario.timeline.windowStartUs, scenario.timeline.reportedUs - SETTLED_US);
  }

  /** Keeps the trace of every user's request since a time, and says how many that is. */
  keepTraces(fromUs: number): number {
    const requests = userRequests(this.run.recording).filter(({ startUs }) => startUs >= fromUs);
    for (const { trace } of requests) this.ids.kept.add(trace);
    return requests.length;
  }

  /** It is good until the run next moves. */
  evidence(): Evidence {
    const { run, task, settledUs } = this;
    const { windowStartUs, epochMs } = this.scenario.timeline;
    const iso = calendar(epochMs);
    const changes = run.operator.changes.all;
    const between = (fromUs: number, toUs: number): Scenario => ({
      ...this.scenario,
      changes,
      timeline: { ...this.scenario.timeline, windowStartUs: fromUs, windowEndUs: toUs },
    });
    const [whole, recent] = [between(windowStartUs, run.nowUs), between(settledUs, run.nowUs)];
    const samples = once(() => run.recording.samples.concat(journeySamples(run.stage, run.recording)));
    // What has been rendered is remembered by its list of events, so each view of the run has a list of its own.
    const withEvents = (keeps: (timeUs: number) => boolean): Recording => ({
      ...run.recording,
      events: run.recording.events.filter(({ timeUs }) => keeps(timeUs)),
    });
    const world = once(() => worldOf(whole, { ...withEvents(() => true), samples: samples() }));
    const history = once(() => objectHistory(world(), changes));
    const metrics = once(() =>
      metricTable(
        samples().filter((sample) => wasScraped(whole, sample)),
        whole.timeline,
        whole.additions,
      ),
    );
    const logs = once(() => {
      this.settledLogs ??= captureLogs(
        between(windowStartUs, settledUs),
        withEvents((timeUs) => timeUs < settledUs),
        this.ids,
      );
      // A line can be written up to a second after its event.
      const lines = captureLogs(
        recent,
        withEvents((timeUs) => timeUs >= settledUs - 1e6),
        this.ids,
      );
      return this.settledLogs.concat(
        lines.concat(this.debugLines).sort((a, b) => Date.parse(a.time) - Date.parse(b.time)),
      );
    });
    const spans = once(() => {
      const settled = calendar(epochMs, 6)(settledUs);
      this.settledSpans ??= captureSpans(whole, world().recording, this.ids).filter(({ start }) => start < settled);
      return this.settledSpans.concat(captureSpans(recent, world().recording, this.ids));
    });
    return evidenceFrom({
      task: () => ({ ...task, window: { ...task.window, end: iso(whole.timeline.windowEndUs) } }),
      topology: () => topologyOf(whole.system),
      changes: () => changeLog(changes, whole.timeline),
      metrics,
      logs,
      spans,
      series: () => scrapeSeries(world(), history()),
      objects: () => history().map(({ timeUs, ...state }) => ({ time: iso(timeUs), ...state })),
    });
  }
}
