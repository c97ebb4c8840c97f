import { defineMechanism, SHARE } from '../mechanism.js';

/** Leaves the cache room for only part of its working set, so that reads fall through to what is behind it. */
export default defineMechanism({
  params: { share_kept: SHARE },
  *apply(target, { share_kept }, level) {
    return yield* target.set({ cacheCapacityShare: 1 - level * (1 - share_kept) });
  },
});
