import { z } from 'zod';
import { coresOf } from '../../contract/system.js';
import { type Behaviour, useCpu, wait } from '../effects.js';
import type { Process } from '../service/process.js';
import { amount, event, setting, share, total } from '../subsystem.js';

const BATCH_SLICE_US = 8000;

const batch = z.strictObject({ cores: share, memoryMb: amount, diskRatio: share, gcMs: amount.default(0) });
type Batch = z.output<typeof batch>;

const together = (a: Batch, b: Batch): Batch => ({
  cores: Math.min(1, a.cores + b.cores),
  memoryMb: a.memoryMb + b.memoryMb,
  diskRatio: a.diskRatio + b.diskRatio,
  gcMs: a.gcMs + b.gcMs,
});

/** Background work that takes the core. */
export const jobs = {
  settings: {
    spinSliceMs: total(amount, 'A background task that holds each core for this long, again and again.'),
    batch: setting(batch.nullable().default(null).describe('A scheduled job that works in short slices.'), (layers) =>
      layers.length > 0 ? layers.reduce(together) : null,
    ),
  },
  events: {
    'job.started': event('A background job began.'),
    'job.finished': event('A background job ended.'),
  },
};

export class Jobs {
  private spinners = 0;
  private batching = false;

  constructor(private readonly process: Process<typeof jobs>) {
    if (process.spec.kind === 'job') process.emit('job.started', {});
  }

  /** Starts what the settings ask for and is not yet running. */
  tick(): void {
    const { host, settings, spec } = this.process;
    if (settings.spinSliceMs > 0) for (; this.spinners < coresOf(spec); this.spinners++) host.spawn(this.spin());
    if (settings.batch && !this.batching) {
      this.batching = true;
      host.spawn(this.batch());
    }
  }

  private *spin(): Behaviour {
    const { process } = this;
    this.announce('job.started');
    while (process.settings.spinSliceMs > 0) yield useCpu(Math.ceil(1000 * process.settings.spinSliceMs));
    this.spinners--;
  }

  private *batch(): Behaviour {
    const { process } = this;
    this.announce('job.started');
    for (let job = process.settings.batch; job; job = process.settings.batch) {
      yield useCpu(BATCH_SLICE_US);
      yield wait(Math.round(BATCH_SLICE_US * (1 / Math.max(0.01, job.cores) - 1)));
    }
    this.announce('job.finished');
    this.batching = false;
  }

  /** In a job's own process such work is a part of the run, and a line of its own would name the cause. */
  private announce(event: keyof typeof jobs.events): void {
    if (this.process.spec.kind !== 'job') this.process.emit(event, {});
  }
}
