import { defineMechanism, MULTIPLE, SHARE } from '../../mechanism.js';
import { relyOnCache } from '../../misses.js';

/** Sends most of a service's reads past its cache, to what is behind it. */
export default defineMechanism({
  params: { times_capacity: MULTIPLE, share: SHARE },
  *prepare(target, { times_capacity }) {
    yield* relyOnCache(target, target.victim.name, times_capacity);
  },
  *apply(target, { share }, level) {
    return yield* target.set({ cacheBypass: { peer: target.victim.name, share: share * level } });
  },
});
