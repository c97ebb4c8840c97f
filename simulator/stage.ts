import type { System } from '../contract/system.js';
import type { Additions } from './added/additions.js';

export interface Workload {
  shape: 'steady' | 'ramping' | 'bursty';
  /** Spells in which users send more. */
  surges: { fromUs: number; toUs: number; factor: number }[];
  /**
   * Spells of requests for which no user is waiting: a crawler's, for records that do not exist,
   * or, with `streamMs`, a reporting tool's bulk exports.
   */
  crawls: { fromUs: number; toUs: number; call: string; perS: number; streamMs?: number }[];
}

/** What every instance is told of a run. It is plain data, but for `additions`. */
export interface Stage {
  system: System;
  workload: Workload;
  /** The secret that all the run's draws derive from. */
  streamKey: string;
  /** The calendar time of the run's start. Only the names of jobs show it. */
  epochMs?: number;
  /** Users send requests until this time. */
  durationUs: number;
  /** A ramping load grows for this long, and then stays. If left out, for the whole run. */
  rampUs?: number;
  scrapeEveryUs: number;
  /** The catalog's own subsystems. They are code, so only the virtual runtime takes them. */
  additions?: Additions | undefined;
}

/** On a platform, nobody tells a server that its caller has left. It works on for up to this long. */
export const LINGERING_US = 10_000_000;

/** When the last request that a user can send has ended. */
export function endOfRunUs({ system, durationUs }: Stage): number {
  return durationUs + 1000 * Math.max(...Object.values(system.journeys).map(({ timeout_ms }) => timeout_ms));
}
