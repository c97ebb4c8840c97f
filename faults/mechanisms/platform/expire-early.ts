import { defineMechanism, MULTIPLE } from '../../mechanism.js';
import { relyOnCache } from '../../misses.js';

/** Has a service keep its entries in a cache for so short a time that few are read twice. */
export default defineMechanism({
  params: { times_capacity: MULTIPLE, seconds: { min: 0.001, max: 86_400 } },
  *prepare(target, { times_capacity }) {
    yield* relyOnCache(target, target.victim.name, times_capacity);
  },
  *apply(target, { seconds }) {
    return yield* target.set({ cacheExpiry: { peer: target.victim.name, seconds } });
  },
});
