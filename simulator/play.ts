import type { System } from '../contract/system.js';
import type { Recording, Sample } from './recording.js';
import type { Settings } from './settings.js';
import type { Workload } from './workload/arrivals.js';

/** What every instance is told of a run. It is plain data. */
export interface Stage {
  system: System;
  workload: Workload;
  /** The secret that all the run's draws derive from. */
  streamKey: string;
  /** Users send requests until this time. */
  durationUs: number;
  scrapeEveryUs: number;
}

export type Cue =
  | { kind: 'sleep'; untilUs: number }
  /** Replaces all of an instance's settings. They outlast a restart. */
  | { kind: 'configure'; instance: string; settings: Settings };

/** What a script is resumed with after each cue. */
export interface Moment {
  nowUs: number;
  /** The instances' samples so far. */
  samples: readonly Sample[];
}

/** Run by the coordinator, outside every instance, so it leaves no trace in their telemetry. */
export type Script<Result = void> = Generator<Cue, Result, Moment>;

/** Runs the scripts side by side from time 0, and ends when the last user request has had its time to finish. */
export type Runtime = (stage: Stage, scripts: Script[], signal?: AbortSignal) => Recording | Promise<Recording>;

/** When the last request that a user can send has ended. */
export function endOfRunUs({ system, durationUs }: Stage): number {
  return durationUs + 1000 * Math.max(...Object.values(system.journeys).map(({ timeout_ms }) => timeout_ms));
}
