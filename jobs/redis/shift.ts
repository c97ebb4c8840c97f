import { setMaxListeners } from 'node:events';
import { deserialize } from 'node:v8';
import { type Job as QueuedJob, WaitingError, Worker } from 'bullmq';
import { type Executor, outcomeOf } from '../job.js';
import { localExecutor } from '../local-executors.js';
import type { Terms } from './admission.js';
import { type Batch, type Offer, PREFIX, SILENCE_LIMIT_MS } from './batch.js';
import { orAbort, tryToTidy } from './connection.js';

/** A job that has been with this many workers when they died is probably what kills them. */
const MOST_LOST_WORKERS = 5;

export interface Station {
  name: string;
  onJobDone(): void;
}

/** A worker's time on one batch. Its jobs run in the same pool as a local command's. */
export class Shift {
  private readonly stop = new AbortController();
  private readonly running = new Set<Promise<unknown>>();
  private readonly executor: Promise<Executor<unknown, unknown>>;
  private readonly worker: Worker<string>;

  constructor(
    readonly batch: Batch,
    { module, inProcess }: Offer,
    { shared, slots }: Terms,
    private readonly station: Station,
  ) {
    setMaxListeners(0, this.stop.signal);
    this.executor = localExecutor({ module, inProcess, shared, workers: slots, signal: this.stop.signal });
    // Each job reports a failure to start as its own.
    this.executor.catch(() => {});
    this.worker = new Worker<string>(batch.id, (job, token) => this.process(job, token), {
      connection: batch.redis,
      prefix: PREFIX,
      concurrency: slots,
      lockDuration: SILENCE_LIMIT_MS,
      lockRenewTime: SILENCE_LIMIT_MS / 3,
      stalledInterval: 2000,
      maxStalledCount: MOST_LOST_WORKERS,
      runRetryDelay: 1000,
    });
    // Outages are reported by the connection, and jobs that they spoil are sent again by the coordinator.
    this.worker.on('error', () => {});
  }

  get isIdle(): boolean {
    return this.running.size === 0;
  }

  /** Stops the running jobs, lets them clean up, and gives them back to the queue. */
  async end(): Promise<void> {
    this.stop.abort();
    const closed = this.worker.close(this.batch.redis.status !== 'ready').catch(() => {});
    await Promise.allSettled(this.running);
    await tryToTidy(() => closed);
    await this.executor.then(
      (executor) => executor.close(),
      () => {},
    );
  }

  private async process(job: QueuedJob<string>, token: string | undefined): Promise<void> {
    const attempt = this.attempt(job.id ?? '', job.data);
    this.running.add(attempt);
    try {
      await attempt;
    } catch (error) {
      if (!this.stop.signal.aborted) throw error;
      await job.moveToWait(token);
      throw new WaitingError();
    } finally {
      this.running.delete(attempt);
    }
  }

  private async attempt(id: string, data: string): Promise<void> {
    const { signal } = this.stop;
    if (await orAbort(this.batch.isFinished(id), signal)) return;
    const outcome = await outcomeOf(async () => {
      let result: unknown;
      await (await this.executor).run(deserialize(Buffer.from(data, 'base64')), async (output) => {
        result = output;
      });
      return result;
    });
    signal.throwIfAborted();
    if ('failure' in outcome) outcome.failure.message = `On worker ${this.station.name}: ${outcome.failure.message}`;
    await orAbort(this.batch.putOutcome(id, outcome), signal);
    this.station.onJobDone();
  }
}
