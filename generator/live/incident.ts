import type { Evidence } from '../../contract/evidence.js';
import type { Step } from '../../contract/live/actions.js';
import { PROBE_S } from '../../contract/live/clock.js';
import type { LiveIncident, Probe } from '../../contract/live/incident.js';
import type { Task } from '../../contract/task.js';
import { calendar } from '../capture/calendar.js';
import { LiveRun, type Play } from './live-run.js';
import { outcomeOf, type Yardsticks } from './outcome.js';
import { Present } from './present.js';
import { comparePods, debugLines, profile, workOf } from './probes.js';
import { remedyActions } from './remedy-actions.js';

/** One attempt's incident, on the virtual clock. */
export class Incident implements LiveIncident {
  private readonly run: LiveRun;
  private readonly present: Present;
  private readonly steps: Step[] = [];

  /** One that is not `watched` has no traces to show. */
  constructor(
    private readonly play: Play,
    task: Task,
    watched: boolean,
    private readonly yardsticks: () => Yardsticks,
  ) {
    this.run = new LiveRun(play, watched);
    this.present = new Present(play.scenario, task, this.run);
  }

  get nowS(): number {
    return this.run.nowS;
  }

  evidence(): Evidence {
    return this.present.evidence();
  }

  passUntil(timeS: number): void {
    this.run.passUntil(timeS);
  }

  take(step: Step): string | undefined {
    const { own } = this.run.operator.changes;
    const made = own.length;
    this.steps.push(step);
    this.run.take(step);
    return own[made]?.id;
  }

  probe(probe: Probe, target: string): string[] {
    const { run, present } = this;
    const [fromUs, sinceRow] = [run.nowUs, run.recording.spans.length];
    if (probe === 'canary') this.take({ at_s: run.nowS, do: probe, target });
    const component = probe === 'canary' ? run.operator.changes.named(target).component : target;
    run.passUntil(run.nowS + PROBE_S);
    if (probe === 'traces') return [`All ${present.keepTraces(fromUs)} user requests of that time now have a trace.`];
    const work = workOf(run.recording, component, sinceRow);
    if (probe === 'profile') return profile(work);
    if (probe === 'canary') {
      const first = run.recording.states.flatMap((state) => (state.of === 'pod' && state.slot === 0 ? state.name : []));
      return comparePods(work, first);
    }
    const lines = debugLines(work, present.ids, calendar(this.play.scenario.timeline.epochMs));
    present.debugLines.push(...lines);
    return [`${component} wrote ${lines.length} lines at level debug. Search or group its logs.`];
  }

  finish() {
    return outcomeOf(this.play.scenario, this.steps, this.run.finish(), this.yardsticks());
  }

  remedy() {
    return remedyActions(this.play.scenario);
  }
}
