import type { Evidence } from '../evidence.js';
import type { LiveAction, Step } from './actions.js';
import type { LiveOutcome } from './outcome.js';

export const PROBES = ['traces', 'debug-logs', 'profile', 'canary'] as const;
export type Probe = (typeof PROBES)[number];

/** A case whose simulation goes on. The generator makes one, and this is all that the harness knows of it. */
export interface LiveIncident {
  /** Seconds since the report. It stops at the horizon. */
  readonly nowS: number;
  /** Up to the present. Each part is made when it is first read. */
  evidence(): Evidence;
  passUntil(timeS: number): void;
  /** Lets time pass until the step, and takes it. Gives the id of the change that it made, if it made one. */
  take(step: Step): string | undefined;
  /** Takes a probe's time, and gives what it found. */
  probe(probe: Probe, target: string): string[];
  /** Runs on to the horizon. */
  finish(): LiveOutcome;
  /** For the oracle alone. */
  remedy(): LiveAction[];
}
