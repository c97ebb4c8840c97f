import { deserialize } from 'node:v8';
import { outcomeOf } from '../job.js';
import type { Offer } from './batch.js';

/** How a worker will do a batch's jobs. */
export interface Terms {
  /** The shared settings, with the worker's own copies in place of any that name the coordinator's files. */
  shared: unknown;
  /** How many jobs it runs at once. */
  slots: number;
}

/** Throws, with the reason, if this worker must not or cannot do work with these shared settings. */
export type Admission = (shared: never) => Terms | Promise<Terms>;

/** The only job modules that a worker will load, whatever Redis asks for. */
export type Admissions = ReadonlyMap<string, Admission>;

export type Verdict = { terms: Terms; refusal?: undefined } | { terms?: undefined; refusal: string };

export async function judgeOffer(
  offer: Offer,
  shared: Buffer,
  build: string,
  admissions: Admissions,
): Promise<Verdict> {
  if (offer.build !== build)
    return { refusal: `it runs Faultbed ${build}, not ${offer.build}. Install the same on both.` };
  const admit = admissions.get(offer.module);
  if (!admit) return { refusal: `it knows no job ${JSON.stringify(offer.module)}.` };
  const outcome = await outcomeOf(() => admit(deserialize(shared) as never));
  return 'output' in outcome ? { terms: outcome.output } : { refusal: outcome.failure.message };
}
