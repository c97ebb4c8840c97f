import type { Script } from '../play.js';
import { emptyRecording, type Recording } from '../recording.js';
import { endOfRunUs, type Stage } from '../stage.js';
import { journeySamples } from '../telemetry/journeys.js';
import { users } from '../workload/users.js';
import { Clock } from './clock.js';
import { fixedFleet, platformFleet } from './fleets.js';
import { type Keeps, VirtualHost, type World } from './host.js';
import type { Machine } from './machine.js';
import { Processor } from './processor.js';

/** The part of a run that will be read. It changes what is recorded, never what happens. */
export interface Excerpt {
  /** The run may stop once the user requests sent by this time have ended. */
  untilUs: number;
  /** Spans are the bulk of a recording. Those of users are kept whatever this says. */
  keeps: Keeps;
}

const WHOLE: Excerpt = {
  untilUs: Number.POSITIVE_INFINITY,
  keeps: { fromUs: Number.NEGATIVE_INFINITY, toUs: Number.POSITIVE_INFINITY, earlier: null },
};

/** The virtual runtime: one process, a next-event clock, and the same recording for the same stage and scripts. */
export function runVirtual(stage: Stage, scripts: Script[]): Recording {
  return runExcerpt(stage, scripts, WHOLE);
}

export function runExcerpt(stage: Stage, scripts: Script[], excerpt: Excerpt): Recording {
  const recording = emptyRecording();
  simulate(stage, scripts, recording, excerpt);
  const { additions } = stage;
  const samples = recording.samples.concat(journeySamples(stage, recording));
  return { ...recording, samples, ...(additions && { additions }) };
}

/** Runs a stage, keeping its telemetry in `recording` if one is given. */
export function simulate(
  stage: Stage,
  scripts: Script[],
  recording: Recording | null,
  { untilUs, keeps } = WHOLE,
): void {
  const { clock } = begin(stage, scripts, recording, keeps);
  clock.runUntil(endOfRunUs({ ...stage, durationUs: Math.min(untilUs, stage.durationUs) }));
}

/** A run that goes as far as its clock is told to. Where it pauses changes nothing. */
export interface Simulation {
  clock: Clock;
  /** Starts one more script, now. */
  direct(script: Script): void;
}

export function begin(stage: Stage, scripts: Script[], recording: Recording | null, keeps: Keeps): Simulation {
  const clock = new Clock();
  const machines = new Map<string, Machine>();
  const world: World = {
    stage,
    clock,
    recording,
    keeps,
    network: (instance) => machines.get(instance)?.running ?? null,
  };
  const { platform } = stage.system;
  const fleet = platform ? platformFleet(world, machines, platform) : fixedFleet(world, machines);
  const usersHost = new VirtualHost({ ...world, keeps: WHOLE.keeps }, new Processor(1), 0, () => {});
  usersHost.spawn(users(usersHost, stage, fleet));

  const scrape = () => {
    recording?.samples.push(...fleet.scrape());
    if (clock.nowUs + stage.scrapeEveryUs <= stage.durationUs) clock.at(clock.nowUs + stage.scrapeEveryUs, scrape);
  };
  if (recording) clock.at(stage.scrapeEveryUs, scrape);

  const direct = (script: Script): void => {
    const moment = { nowUs: clock.nowUs, samples: recording?.samples ?? [] };
    for (let step = script.next(moment); !step.done; step = script.next(moment)) {
      const cue = step.value;
      if (cue.kind === 'sleep') {
        clock.at(Math.max(clock.nowUs, cue.untilUs), () => direct(script));
        return;
      }
      fleet.obey(cue);
    }
  };
  for (const script of scripts) direct(script);
  return { clock, direct };
}
