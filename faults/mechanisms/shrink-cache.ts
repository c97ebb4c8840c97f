import { defineMechanism, SHARE } from '../mechanism.js';
import { relyOnCache } from '../misses.js';

/** A platform's objectives leave room for a miss, so the misses must also queue. */
const TIMES_CAPACITY = 1.3;

/** Leaves the cache room for only part of its working set, so that reads fall through to what is behind it. */
export default defineMechanism({
  params: { share_kept: SHARE },
  *prepare(target) {
    yield* relyOnCache(target, target.name, TIMES_CAPACITY);
  },
  *apply(target, { share_kept }, level) {
    return yield* target.set({ cacheCapacityShare: 1 - level * (1 - share_kept) });
  },
});
