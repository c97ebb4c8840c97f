import { heavyTailedUs, Purpose, uniform } from '../draws.js';
import type { Process } from '../service/process.js';
import { amount, total } from '../subsystem.js';

const GC_MEDIAN_MS = 0.5;
const GC_SPREAD = 0.4;
const GARBAGE_MB = 6;
const REQUEST_MB = 0.4;
/** A component with less than this to spare is taken to be that much more frugal with its working memory. */
const ROOMY_MB = 38;

export const memory = {
  settings: {
    gcPauseMs: total(amount, 'Lengthens the collection that stops every core about once a second.'),
    leakMbPerS: total(amount, 'Memory that is allocated and kept.'),
  },
  events: {},
};

/** The memory that a process holds, and what it costs to collect. Each method is for one second's key. */
export class Heap {
  private leakedMb = 0;

  constructor(private readonly process: Process<typeof memory>) {}

  /** Grows by a second's leak, and gives what the process holds beyond its idle size. */
  grow(key: number, jobMb: number, dataMb: number): number {
    const { settings, spec, workers, around } = this.process;
    this.leakedMb = settings.leakMbPerS > 0 ? this.leakedMb + settings.leakMbPerS : 0;
    const workingMb = GARBAGE_MB * uniform(key, Purpose.Housekeeping) + REQUEST_MB * (workers.inUse + workers.waiting);
    const frugality = Math.min(1, (spec.memory_limit_mb - spec.memory_mb) / ROOMY_MB);
    return frugality * workingMb + this.leakedMb + jobMb + frugality * dataMb + around.fileMb;
  }

  pauseUs(key: number, moreMs: number): number {
    const longerUs = 1000 * (this.process.settings.gcPauseMs + moreMs) * (0.8 + 0.4 * uniform(key, Purpose.WaitTime));
    return heavyTailedUs(key, Purpose.CpuTime, GC_MEDIAN_MS, GC_SPREAD) + Math.round(longerUs);
  }
}
