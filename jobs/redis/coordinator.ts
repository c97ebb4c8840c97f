import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { serialize } from 'node:v8';
import type { Queue } from 'bullmq';
import { digestOf, sha256 } from '../../contract/digest.js';
import { IncompleteError } from '../../contract/errors.js';
import type { Supervision } from '../../contract/progress.js';
import { type Executor, type Outcome, outputOf, type Work } from '../job.js';
import { Batch, BEAT_MS, type Offer } from './batch.js';
import { currentBuild } from './build.js';
import { addressOf, connect, orAbort, pause, tryToTidy } from './connection.js';
import { Roster } from './roster.js';

const COLLECT_EVERY_MS = 20;
const AUDIT_EVERY_MS = 2000;

type QueuedWork = Work & Pick<Supervision, 'onNotice'> & { out?: string | undefined };

/**
 * Hands jobs to workers through BullMQ. It keeps each input until its result has been handled, so Redis is
 * only a channel: whatever Redis loses is sent again, and a second result for a job finds no one waiting.
 */
export class Coordinator<Input, Output> implements Executor<Input, Output> {
  private readonly awaited = new Map<string, { data: string; settle(outcome: Outcome<Output>): void }>();
  private readonly inUse = new Set<string>();
  private readonly stop = new AbortController();
  private readonly queue: Queue<string>;
  private readonly loops: Promise<void>[] = [];

  static async open<Input, Output>(url: string, work: QueuedWork, onSlots: (slots: number) => void) {
    const offer = { build: currentBuild(), module: work.module, inProcess: work.inProcess === true, ended: false };
    const shared = serialize(work.shared);
    // The folder is part of the id, so that two runs of one agent never share an answer.
    const place = work.out === undefined ? randomUUID() : [hostname(), resolve(work.out)];
    const id = `batch-${digestOf([offer, sha256(shared), place]).slice(0, 20)}`;
    const batch = new Batch(await connect(url, work), id);
    const roster = new Roster(addressOf(url), (message) => work.onNotice?.(message));
    const coordinator = new Coordinator<Input, Output>(batch, offer, work.signal);
    coordinator.repeat(BEAT_MS, async () => {
      await batch.announce(offer, shared);
      onSlots(roster.update(await batch.takeReplies()));
    });
    return coordinator;
  }

  private constructor(
    private readonly batch: Batch,
    private readonly offer: Offer,
    signal: AbortSignal,
  ) {
    setMaxListeners(0, this.stop.signal);
    this.queue = batch.openQueue();
    if (signal.aborted) this.stop.abort(signal.reason);
    signal.addEventListener('abort', () => this.stop.abort(signal.reason));
    this.repeat(COLLECT_EVERY_MS, () => this.collect());
    this.repeat(AUDIT_EVERY_MS, () => Promise.all([...this.awaited.keys()].map((id) => this.ensureQueued(id))));
  }

  async run(input: Input, handle: (output: Output) => Promise<void>): Promise<void> {
    const bytes = serialize(input);
    // The id comes from the input, so that a resumed command finds its jobs again.
    let id = `job-${sha256(bytes).slice(0, 32)}`;
    while (this.inUse.has(id)) id += '+';
    this.inUse.add(id);
    const outcome = new Promise<Outcome<Output>>((settle) => {
      this.awaited.set(id, { data: bytes.toString('base64'), settle });
    });
    this.ensureQueued(id).catch((error) => this.fail(error));
    await handle(outputOf(await orAbort(outcome, this.stop.signal)));
    await orAbort(
      this.batch.dropOutcome(id).catch((error) => this.fail(error)),
      this.stop.signal,
    );
    this.inUse.delete(id);
  }

  async close(): Promise<void> {
    this.stop.abort();
    const { redis } = this.batch;
    if (redis.status === 'ready') {
      await tryToTidy(async () => {
        await Promise.all(this.loops);
        await this.batch.setOffer({ ...this.offer, ended: true });
        await this.batch.remove();
        for (const batch of await Batch.all(redis)) if (await batch.isAbandoned()) await batch.remove();
      });
    }
    redis.disconnect();
  }

  private async collect(): Promise<void> {
    const finished = (await this.batch.finishedJobs()).filter((id) => this.awaited.has(id));
    await Promise.all(finished.map(async (id) => this.settle(id, await this.batch.outcome(id))));
  }

  private settle(id: string, outcome: Outcome<Output> | undefined): void {
    if (!outcome) return;
    this.awaited.get(id)?.settle(outcome);
    this.awaited.delete(id);
  }

  /** A worker stores the outcome before its job leaves the queue, so a job that is in neither place needs sending. */
  private async ensureQueued(id: string): Promise<void> {
    const state = await this.queue.getJobState(id);
    if ((state !== 'unknown' && state !== 'failed') || (await this.batch.isFinished(id))) return;
    if (state === 'failed') throw new Error(`a job failed: ${(await this.queue.getJob(id))?.failedReason}`);
    const data = this.awaited.get(id)?.data;
    if (data && !this.stop.signal.aborted) await this.queue.add('job', data, { jobId: id, removeOnComplete: true });
  }

  private repeat(everyMs: number, step: () => Promise<unknown>): void {
    const loop = async () => {
      do await step().catch((error) => this.fail(error));
      while (await pause(everyMs, this.stop.signal));
    };
    this.loops.push(loop());
  }

  private fail({ message }: Error): void {
    this.stop.abort(new IncompleteError(`The queue stopped (${message}). Run the same command again to resume.`));
  }
}
