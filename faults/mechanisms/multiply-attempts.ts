import { defineMechanism, MULTIPLE } from '../mechanism.js';

const LEAST = 6;
const MOST = 50;

/** Sends retries without waiting for a failure, enough of them to fill the target's pool so many times over. */
export default defineMechanism({
  params: { times_pool: MULTIPLE },
  *apply(target, { times_pool }) {
    const { spec, headroom, peer } = target;
    const count = Math.ceil((times_pool * spec.client.pool) / headroom.concurrency);
    return yield* target.set({ eagerRetries: { peer, count: Math.min(MOST, Math.max(LEAST, count)) } });
  },
});
