import { deserialize, serialize } from 'node:v8';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { parseJson } from '../../contract/json-files.js';
import type { Outcome } from '../job.js';

export const PREFIX = 'faultbed';
/** How often coordinators and workers show that they are there. */
export const BEAT_MS = 500;
/** How long either is believed after it falls silent. */
export const SILENCE_LIMIT_MS = 15_000;
/** How long a killed coordinator's results wait for it to be resumed. */
const KEEP_MS = 24 * 3600 * 1000;
const BATCHES = `${PREFIX}:batches`;

// Every version must be able to read these two, if only to refuse each other. Add optional fields only.
const offerSchema = z.object({ build: z.string(), module: z.string(), inProcess: z.boolean(), ended: z.boolean() });
const replySchema = z.object({ slots: z.number(), refusal: z.string().optional() });

export type Offer = z.infer<typeof offerSchema>;
/** A worker's answer to an offer: how many jobs it takes at once (none while it serves another batch), or why not. */
export type Reply = z.infer<typeof replySchema>;

/** What Redis holds for one command's jobs, beside their BullMQ queue. */
export class Batch {
  constructor(
    readonly redis: Redis,
    readonly id: string,
  ) {}

  /** Oldest first. */
  static async all(redis: Redis): Promise<Batch[]> {
    return (await redis.zrange(BATCHES, '0', '-1')).map((id) => new Batch(redis, id));
  }

  openQueue(): Queue<string> {
    const options = { connection: this.redis, prefix: PREFIX, streams: { events: { maxLen: 100 } } };
    return new Queue<string>(this.id, options).on('error', () => {});
  }

  /** Repeated on every beat, which also restores the batch after Redis has lost its data. */
  async announce(offer: Offer, shared: Buffer): Promise<void> {
    if (!(await this.redis.pexpire(this.key('shared'), KEEP_MS))) {
      await this.redis.set(this.key('shared'), shared, 'PX', KEEP_MS);
    }
    await this.setOffer(offer);
    await this.redis.zadd(BATCHES, 'NX', Date.now(), this.id);
  }

  async setOffer(offer: Offer): Promise<void> {
    await this.redis.set(this.key('offer'), JSON.stringify(offer), 'PX', SILENCE_LIMIT_MS);
  }

  async offer(): Promise<Offer | undefined> {
    const text = await this.redis.get(this.key('offer'));
    return text === null ? undefined : parseJson(text, offerSchema, 'an offer in Redis');
  }

  /** Nothing once the batch is over. */
  shared(): Promise<Buffer | null> {
    return this.redis.getBuffer(this.key('shared'));
  }

  async reply(worker: string, reply: Reply): Promise<void> {
    await this.redis.hset(this.key('replies'), worker, JSON.stringify(reply));
    await this.redis.pexpire(this.key('replies'), SILENCE_LIMIT_MS);
  }

  /** The replies since the last call. One that slips between the two commands comes again on the next beat. */
  async takeReplies(): Promise<[worker: string, Reply][]> {
    const key = this.key('replies');
    const [replies] = await Promise.all([this.redis.hgetall(key), this.redis.del(key)]);
    return Object.entries(replies).map(([name, text]) => [name, parseJson(text, replySchema, 'a reply in Redis')]);
  }

  /** Not the job's return value, since BullMQ copies that into its event log. Of two outcomes, the first stands. */
  async putOutcome(jobId: string, outcome: Outcome<unknown>): Promise<void> {
    await this.redis.hsetnx(this.key('outcomes'), jobId, serialize(outcome));
    await this.redis.pexpire(this.key('outcomes'), KEEP_MS);
  }

  finishedJobs(): Promise<string[]> {
    return this.redis.hkeys(this.key('outcomes'));
  }

  async isFinished(jobId: string): Promise<boolean> {
    return (await this.redis.hexists(this.key('outcomes'), jobId)) === 1;
  }

  async outcome<Output>(jobId: string): Promise<Outcome<Output> | undefined> {
    const bytes = await this.redis.hgetBuffer(this.key('outcomes'), jobId);
    return bytes ? deserialize(bytes) : undefined;
  }

  async dropOutcome(jobId: string): Promise<void> {
    await this.redis.hdel(this.key('outcomes'), jobId);
  }

  async isAbandoned(): Promise<boolean> {
    return (await this.redis.exists(this.key('shared'))) === 0;
  }

  async remove(): Promise<void> {
    const queue = this.openQueue();
    await queue.obliterate({ force: true });
    await queue.close();
    await this.redis.del(this.key('shared'), this.key('outcomes'), this.key('replies'));
    await this.redis.zrem(BATCHES, this.id);
  }

  private key(part: 'offer' | 'shared' | 'replies' | 'outcomes'): string {
    return `${PREFIX}:${part}:${this.id}`;
  }
}
