import type { Step } from '../../contract/live/actions.js';
import { HORIZON_S } from '../../contract/live/clock.js';
import type { Mechanism } from '../../faults/mechanism.js';
import { emptyRecording } from '../../simulator/recording.js';
import { endOfRunUs, type Stage } from '../../simulator/stage.js';
import { begin, type Simulation } from '../../simulator/virtual/run-virtual.js';
import { TraceIds } from '../capture/trace-ids.js';
import { scriptsOf } from '../scenarios/perform.js';
import { type Scenario, stageOf } from '../scenarios/scenario.js';
import { type Harm, harmOf } from './harm.js';
import { Operator } from './operator.js';

/** A scenario with the code that it needs. */
export interface Play {
  scenario: Scenario;
  mechanism: Mechanism | null;
  standing: ReadonlyMap<string, Mechanism>;
}

/** A case's run made again up to the report, which then goes on as it is told to. */
export class LiveRun {
  readonly recording = emptyRecording();
  readonly stage: Stage;
  readonly operator: Operator;
  nowS = 0;
  private strainedUntilS = 0;
  private readonly simulation: Simulation;

  /** One that is not `watched` keeps no spans but the users'. */
  constructor(
    private readonly play: Play,
    watched: boolean,
  ) {
    const { mechanism, standing } = play;
    const { timeline, injection } = play.scenario;
    const horizonUs = timeline.reportedUs + 1e6 * HORIZON_S;
    const scenario = { ...play.scenario, injection: injection && { lastsUntilUs: horizonUs, ...injection } };
    const { scripts, board, journal } = scriptsOf(scenario, mechanism, standing);
    this.stage = { ...stageOf(scenario), durationUs: horizonUs, rampUs: timeline.endUs };
    this.recording.additions = scenario.additions;
    this.operator = new Operator(scenario, board, journal);
    this.simulation = begin(this.stage, scripts, this.recording, {
      fromUs: watched ? timeline.reportedUs : Number.POSITIVE_INFINITY,
      toUs: horizonUs,
      earlier: watched ? new TraceIds(scenario) : null,
    });
    this.passUntil(0);
  }

  get nowUs(): number {
    return this.play.scenario.timeline.reportedUs + 1e6 * this.nowS;
  }

  passUntil(timeS: number): void {
    this.nowS = Math.min(HORIZON_S, Math.max(this.nowS, timeS));
    this.simulation.clock.runUntil(this.nowUs);
  }

  take(step: Step): void {
    this.passUntil(step.at_s);
    if (this.operator.isStraining) this.strainedUntilS = step.at_s;
    this.simulation.direct(this.operator.take(step));
  }

  finish(): Harm {
    this.simulation.clock.runUntil(endOfRunUs(this.stage));
    return harmOf(this.play.scenario, this.recording, this.operator.isStraining ? HORIZON_S : this.strainedUntilS);
  }
}

/** The harm that is done if these steps are taken, and no others. */
export function harmWith(play: Play, steps: readonly Step[]): Harm {
  const run = new LiveRun(play, false);
  for (const step of steps) if (step.at_s < HORIZON_S) run.take(step);
  return run.finish();
}
