import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { Supervision } from '../../contract/progress.js';
import { type Admissions, judgeOffer, type Verdict } from './admission.js';
import { Batch, BEAT_MS, type Offer } from './batch.js';
import { currentBuild } from './build.js';
import { addressOf, connect, orAbort, pause } from './connection.js';
import { Shift, type Station } from './shift.js';

export interface Service extends Supervision {
  redis: string;
  admissions: Admissions;
}

/** Takes jobs from Redis until aborted, serving one command at a time, oldest first. */
export async function serveJobs(service: Service): Promise<never> {
  const { admissions, onNotice, signal = new AbortController().signal } = service;
  const redis = await connect(service.redis, service);
  const build = currentBuild();
  let jobsDone = 0;
  // Containers can share a host name and a process id.
  const name = `${hostname()}/${process.pid}-${randomBytes(2).toString('hex')}`;
  const station: Station = { name, onJobDone: () => jobsDone++ };
  let verdicts = new Map<string, Verdict>();
  let shift: Shift | undefined;

  async function consider(batch: Batch, offer: Offer): Promise<Verdict | undefined> {
    const shared = await batch.shared();
    const verdict = shared ? await judgeOffer(offer, shared, build, admissions) : undefined;
    if (verdict?.refusal) onNotice?.(`This worker cannot serve ${batch.id}: ${verdict.refusal}`);
    return verdict;
  }

  /** Replies to every open offer, and takes up the first that suits if this worker is free. */
  async function answerOffers(): Promise<void> {
    const earlier = verdicts;
    verdicts = new Map();
    for (const batch of await Batch.all(redis)) {
      const offer = await batch.offer();
      if (!offer || offer.ended) continue;
      const verdict = earlier.get(batch.id) ?? (await consider(batch, offer));
      if (!verdict) continue;
      verdicts.set(batch.id, verdict);
      const { terms, refusal } = verdict;
      if (terms && !shift && !signal.aborted) {
        onNotice?.(`Serving ${batch.id}, ${terms.slots} at a time.`);
        shift = new Shift(batch, offer, terms, station);
      }
      await batch.reply(name, { slots: terms && shift?.batch.id === batch.id ? terms.slots : 0, refusal });
    }
  }

  async function leaveIfOver(current: Shift): Promise<void> {
    // A coordinator that has only fallen silent may be resumed, so jobs under way are finished for it.
    if (!((await orAbort(current.batch.offer(), signal))?.ended ?? current.isIdle)) return;
    shift = undefined;
    await current.end();
    onNotice?.(`Left ${current.batch.id}. Jobs done so far: ${jobsDone}.`);
  }

  onNotice?.(`Worker ${name} is ready at ${addressOf(service.redis)}.`);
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
