import type { Sample } from '../../../simulator/recording.js';
import type { World } from '../world/world.js';

/** A process that starts before this had been running for long when the run began. */
const BEGINNING_US = 1_000_000;

/** One instance, as Prometheus scrapes it. */
export interface Target {
  world: World;
  component: string;
  instance: string;
  /** All its scrapes up to the window's end. `timeMs` is null for one that the evidence lacks. */
  scrapes: { sample: Sample; timeMs: number | null }[];
}

export const startOf = ({ counters }: Sample) => counters?.startedAtUs ?? 0;

/** How long a process had been counting before the run began. */
export const headStartS = ({ world, component }: Target, sample: Sample) =>
  startOf(sample) < BEGINNING_US ? world.ageS(component) : 0;
