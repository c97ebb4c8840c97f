import { chance, heavyTailedUs, mix, mixText, Purpose, uniform } from '../draws.js';
import { type Behaviour, useCpu, wait } from '../effects.js';
import type { Links } from './links.js';
import type { Process } from './process.js';
import type { Role } from './role.js';
import { startUploads } from './uploads.js';
import { choreFailure, exceptionText, routineLine } from './wording.js';

const GC_MEDIAN_MS = 0.5;
const GC_SPREAD = 0.4;
const GARBAGE_MB = 6;
const REQUEST_MB = 0.4;
const BATCH_SLICE_US = 8000;
const ROUTINE_LINES_PER_S = 0.05;
const STRAY_CHORE_FAILURES_PER_S = 0.004;

/** What an instance does between requests: garbage collection, memory, background jobs and idle chatter. */
export class Housekeeping {
  private readonly startedAtUs: number;
  private readonly running = new Set<string>();
  private leakedMb = 0;

  constructor(
    private readonly process: Process,
    private readonly role: Role | null,
    private readonly links: Links,
  ) {
    this.startedAtUs = process.host.nowUs();
  }

  *run(): Behaviour {
    const { process } = this;
    const { host } = process;
    // Ticks keep to the run's own seconds, so that a pause or a restart does not shift later draws.
    const phaseUs = Math.floor(1e6 * uniform(process.key, Purpose.Network));
    for (;;) {
      const second = Math.floor((host.nowUs() - phaseUs) / 1e6) + 1;
      yield wait(second * 1e6 + phaseUs - host.nowUs());
      const key = mix(process.key, second);
      if (this.exits()) return;
      this.holdMemory(key);
      this.chatter(key);
      this.role?.tick?.();
      if (process.settings.failingUploads) startUploads(process, this.links.uploads, key);
      if (process.settings.spinSliceMs > 0) this.keepRunning('spin', this.spin());
      if (process.settings.batch) this.keepRunning('batch', this.batch());
      const pauseUs =
        heavyTailedUs(key, Purpose.CpuTime, GC_MEDIAN_MS, GC_SPREAD) +
        Math.round(
          1000 *
            (process.settings.gcPauseMs + (process.settings.batch?.gcMs ?? 0)) *
            (0.8 + 0.4 * uniform(key, Purpose.WaitTime)),
        );
      yield useCpu(pauseUs);
      process.counts.gcPauseUs += pauseUs;
    }
  }

  private exits(): boolean {
    const { host, settings, component } = this.process;
    if (settings.exitAfterS === null || host.nowUs() - this.startedAtUs < 1e6 * settings.exitAfterS) return false;
    this.process.log('error', `uncaught ${exceptionText(mixText(0, component))}; shutting down`);
    host.exit();
    return true;
  }

  private holdMemory(key: number): void {
    const { host, settings, workers } = this.process;
    this.leakedMb = settings.leakMbPerS > 0 ? this.leakedMb + settings.leakMbPerS : 0;
    const workingMb = GARBAGE_MB * uniform(key, Purpose.Housekeeping) + REQUEST_MB * (workers.inUse + workers.waiting);
    host.holdMemory(workingMb + this.leakedMb + (settings.batch?.memoryMb ?? 0) + (this.role?.heldMb?.() ?? 0));
  }

  private chatter(key: number): void {
    const { process } = this;
    if (chance(key, Purpose.AccessLog, ROUTINE_LINES_PER_S)) process.log(...routineLine(key));
    if (chance(key, Purpose.StrayServe, STRAY_CHORE_FAILURES_PER_S)) process.log('error', choreFailure(key));
    const chore = process.settings.failingChore;
    if (!chore) return;
    const lines = Math.floor(chore.linesPerS + uniform(key, Purpose.Branch));
    for (let line = 0; line < lines; line++) process.log('error', choreFailure(chore.wording));
  }

  private keepRunning(name: string, task: Behaviour): void {
    if (this.running.has(name)) return;
    this.running.add(name);
    this.process.host.spawn(this.runToEnd(name, task));
  }

  private *runToEnd(name: string, task: Behaviour): Behaviour {
    yield* task;
    this.running.delete(name);
  }

  private *spin(): Behaviour {
    const { process } = this;
    process.log('info', 'scheduled job started');
    while (process.settings.spinSliceMs > 0) yield useCpu(Math.ceil(1000 * process.settings.spinSliceMs));
  }

  private *batch(): Behaviour {
    const { process } = this;
    process.log('info', 'scheduled job started');
    for (let job = process.settings.batch; job; job = process.settings.batch) {
      yield useCpu(BATCH_SLICE_US);
      yield wait(Math.round(BATCH_SLICE_US * (1 / Math.max(0.01, job.cores) - 1)));
    }
    process.log('info', 'scheduled job finished');
  }
}
