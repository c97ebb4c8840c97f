import type { Component, System } from '../contract/system.js';
import type { Action } from '../simulator/platform/actions.js';
import type { Script } from '../simulator/play.js';
import type { SettingsPatch } from '../simulator/settings.js';

/** How much room the touched calls have, measured on a healthy run. Intensities are multiples of these. */
export interface Headroom {
  /** The delay that, added to each touched call, would just break the most exposed journey's objective. */
  latencyMs: number;
  /** The share of touched calls that, by failing, would just break it. */
  errorShare: number;
  /** Touched calls a second, over all instances. */
  callsPerS: number;
  /** The median time of one, as its caller sees it. */
  callMs: number;
  /** The mean number of them under way at one instance. */
  concurrency: number;
  /** The shortest timeout that a caller gives one. */
  timeoutMs: number;
  /** The most retries that a caller gives one. */
  retries: number;
}

export type Undo = () => Script;

/** The entity that a fault strikes. */
export interface Target {
  name: string;
  system: System;
  /** Its own or, for a node or zone, its victim's. */
  spec: Component;
  /** Where the harm lands, and the headroom was measured. It is the target, unless the fault names a victim. */
  victim: { name: string; spec: Component };
  /** The instances struck: all of them, unless the fault's scope is one replica. */
  instances: string[];
  /** The one peer or operation touched, or null for all. */
  peer: string | null;
  operation: string | null;
  headroom: Headroom;
  /** Means for one instance, measured in this very run before the onset. */
  baseline: { cpuCores: number; memoryMb: number };
  /** Changes settings, on the instances struck unless others are given, and returns the undo. On a platform, any entity can be given. */
  set(patch: SettingsPatch, instances?: string[]): Script<Undo>;
  /** One undo that makes all of these, the last first. With none, it does nothing. */
  combine(...undos: Undo[]): Undo;
  wait(seconds: number): Script;
  /** For `prepare`: waits until the fault would begin. */
  untilOnset(): Script;
  /** On a platform: restarts, scales, fails over, drains or moves traffic. */
  act(action: Action): Script;
}

export interface Mechanism<Param extends string = string> {
  /** The bounds of each parameter. A fault gives a range within them. */
  params: Record<Param, { min: number; max: number }>;
  /** Whether, in containers, the kernel and engine enforce it or the service's own code does. */
  enforcedBy?: 'engine' | 'service';
  /**
   * On a platform: sets up, from the run's start, the harmless conditions that the fault needs, such as a tight limit.
   * The control has them too, and so do some scenarios that lack the fault. `baseline` is not yet known.
   */
  prepare?(target: Target, params: Record<Param, number>): Script;
  /** `level` is 1, or on the way up to 1 in a gradual onset. */
  apply(target: Target, params: Record<Param, number>, level: number): Script<Undo>;
}

/** Gives a mechanism its types. A plain object does as well. */
export function defineMechanism<Param extends string>(mechanism: Mechanism<Param>): Mechanism<Param> {
  return mechanism;
}

/** The bounds of a parameter that is a multiple of some headroom. */
export const MULTIPLE = { min: 0, max: 1000 };
export const SHARE = { min: 0, max: 1 };

/** The share of calls that must fail to use up the error budget this many times over. */
export function failingShare({ headroom }: Target, timesBudget: number): number {
  return Math.min(1, timesBudget * headroom.errorShare);
}

/** The same for a failure that callers retry, so that a call fails only if every attempt does. */
export function failingAttemptShare(target: Target, timesBudget: number): number {
  return Math.exp(Math.log(failingShare(target, timesBudget)) / (1 + target.headroom.retries));
}

/** The work that makes the victim's calls need this many times the CPU that one of its pods may use. */
export function busyWork({ victim, headroom }: Target, timesOnePod: number): SettingsPatch {
  return { extraWork: { cpuMs: (1000 * timesOnePod * victim.spec.cpu_limit_cores) / headroom.callsPerS } };
}
