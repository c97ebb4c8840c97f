import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { deserialize } from 'node:v8';
import type { Supervision } from '../../contract/progress.js';
import { outcomeOf } from '../job.js';
import { Batch, BEAT_MS, type Offer } from './batch.js';
import { currentBuild } from './build.js';
import { addressOf, connect, orAbort, pause } from './connection.js';
import { Shift, type Station } from './shift.js';

/** Throws, with the reason, if this worker must not or cannot do work with these shared settings. */
export type Admission = (shared: never) => void | Promise<void>;

export interface Service extends Supervision {
  redis: string;
  slots: number;
  /** The only job modules that will be loaded, whatever Redis asks for. */
  admissions: ReadonlyMap<string, Admission>;
}

/** Takes jobs from Redis until aborted, serving one command at a time, oldest first. */
export async function serveJobs(service: Service): Promise<never> {
  const { slots, onNotice, signal = new AbortController().signal } = service;
  const redis = await connect(service.redis, service);
  const build = currentBuild();
  let jobsDone = 0;
  // Containers can share a host name and a process id.
  const name = `${hostname()}/${process.pid}-${randomBytes(2).toString('hex')}`;
  const station: Station = { name, slots, onJobDone: () => jobsDone++ };
  let refusals = new Map<string, string | undefined>();
  let shift: Shift | undefined;

  async function refusalOf(offer: Offer, shared: Buffer): Promise<string | undefined> {
    if (offer.build !== build) return `it runs Faultbed ${build}, not ${offer.build}. Install the same on both.`;
    const admit = service.admissions.get(offer.module);
    if (!admit) return `it knows no job ${JSON.stringify(offer.module)}.`;
    const outcome = await outcomeOf(() => admit(deserialize(shared) as never));
    return 'failure' in outcome ? outcome.failure.message : undefined;
  }

  async function consider(batch: Batch, offer: Offer): Promise<void> {
    const shared = await batch.shared();
    if (!shared) return;
    const refusal = await refusalOf(offer, shared);
    refusals.set(batch.id, refusal);
    if (refusal) onNotice?.(`This worker cannot serve ${batch.id}: ${refusal}`);
  }

  async function takeUp(batch: Batch, offer: Offer): Promise<void> {
    const shared = await batch.shared();
    if (!shared || signal.aborted) return;
    onNotice?.(`Serving ${batch.id}.`);
    shift = new Shift(batch, offer, deserialize(shared), station);
  }

  /** Replies to every open offer, and takes up the first that suits if this worker is free. */
  async function answerOffers(): Promise<void> {
    const earlier = refusals;
    refusals = new Map();
    for (const batch of await Batch.all(redis)) {
      const offer = await batch.offer();
      if (!offer || offer.ended) continue;
      if (earlier.has(batch.id)) refusals.set(batch.id, earlier.get(batch.id));
      else await consider(batch, offer);
      if (!refusals.has(batch.id)) continue;
      const refusal = refusals.get(batch.id);
      if (!refusal && !shift) await takeUp(batch, offer);
      await batch.reply(name, { slots: shift?.batch.id === batch.id ? slots : 0, refusal });
    }
  }

  async function leaveIfOver(current: Shift): Promise<void> {
    // A coordinator that has only fallen silent may be resumed, so jobs under way are finished for it.
    if (!((await orAbort(current.batch.offer(), signal))?.ended ?? current.isIdle)) return;
    shift = undefined;
    await current.end();
    onNotice?.(`Left ${current.batch.id}. Jobs done so far: ${jobsDone}.`);
  }

  onNotice?.(`Worker ${name} is ready at ${addressOf(service.redis)}, for ${slots} at a time.`);
  let trouble = '';
  try {
    do {
      try {
        if (shift) await leaveIfOver(shift);
        await orAbort(answerOffers(), signal);
      } catch (error) {
        // A Redis that is full or failing over refuses commands for a while. Workers outlive that.
        const { name: kind, message } = error as Error;
        if (kind !== 'ReplyError') throw error;
        if (message !== trouble) onNotice?.(`Redis refused a command: ${message}`);
        trouble = message;
      }
    } while (await pause(BEAT_MS, signal));
    throw signal.reason;
  } finally {
    await shift?.end();
    redis.disconnect();
  }
}
