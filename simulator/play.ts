import type { Action } from './platform/actions.js';
import type { Recording, Sample } from './recording.js';
import type { Settings } from './settings.js';
import type { Stage } from './stage.js';

export type Order =
  /** With no platform: replaces all of an instance's settings. They outlast a restart. */
  { kind: 'configure'; instance: string; settings: Settings } | { kind: 'act'; action: Action };

export type Cue = { kind: 'sleep'; untilUs: number } | Order;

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
