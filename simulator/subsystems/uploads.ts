import { z } from 'zod';
import { mix, Purpose, uniform } from '../draws.js';
import { type Behaviour, wait } from '../effects.js';
import type { Process } from '../service/process.js';
import type { Slots } from '../service/slots.js';
import { amount, event, rules } from '../subsystem.js';
import type { Pools } from './pools.js';

const ATTEMPTS = 2;
const QUEUE_TIMEOUT_US = 1_000_000;
const LOGGED_SHARE = 0.1;

export const uploads = {
  settings: {
    failingUploads: rules(
      z.strictObject({ perS: amount.max(100), failAfterMs: z.number().positive() }),
      'Background uploads to an outside collector that is down. They queue, fail and are retried; no request depends on them.',
    ),
  },
  events: { 'upload.failed': event('A background upload was given up. A sample is recorded.') },
};

/** Starts one second's uploads to a collector that does not answer. */
export function startUploads(process: Process<typeof uploads>, pools: Pools, key: number): void {
  let started = 0;
  for (const { perS, failAfterMs } of process.settings.failingUploads) {
    const pool = pools.uploads;
    for (let left = Math.floor(perS + uniform(key, Purpose.Drop)); left > 0; left--)
      process.host.spawn(upload(process, pool, mix(key, started++), failAfterMs));
  }
}

function* upload(process: Process<typeof uploads>, pool: Slots, key: number, failAfterMs: number): Behaviour {
  const { counts } = process;
  yield wait(Math.floor(1e6 * uniform(key, Purpose.Network)));
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    if (!pool.take() && !(yield* pool.queue(QUEUE_TIMEOUT_US))) break;
    yield wait(Math.round(1000 * failAfterMs));
    pool.release();
    counts.outbound++;
    counts.outboundErrors++;
    if (attempt > 1) counts.retries++;
  }
  if (uniform(key, Purpose.AccessLog) < LOGGED_SHARE) process.emit('upload.failed', {});
}
