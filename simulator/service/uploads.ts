import { mix, Purpose, uniform } from '../draws.js';
import { type Behaviour, wait } from '../effects.js';
import type { Process } from './process.js';
import type { Slots } from './slots.js';

const ATTEMPTS = 2;
const QUEUE_TIMEOUT_US = 1_000_000;
const LOGGED_SHARE = 0.1;

/** Starts one second's uploads to a collector that does not answer. */
export function startUploads(process: Process, pool: Slots, key: number): void {
  const { perS = 0, failAfterMs = 0 } = process.settings.failingUploads ?? {};
  const count = Math.floor(perS + uniform(key, Purpose.Drop));
  for (let i = 0; i < count; i++) process.host.spawn(upload(process, pool, mix(key, i), failAfterMs));
}

function* upload(process: Process, pool: Slots, key: number, failAfterMs: number): Behaviour {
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
  if (uniform(key, Purpose.AccessLog) < LOGGED_SHARE)
    process.log('error', 'could not upload usage events: the collector did not answer');
}
