import { defineMechanism, MULTIPLE } from '../../mechanism.js';
import { relyOnCache } from '../../misses.js';

/** Restarts a cache, once. The misses then time out behind one another, so nothing is fetched that could be stored. */
export default defineMechanism({
  params: { times_capacity: MULTIPLE },
  enforcedBy: 'engine',
  *prepare(target, { times_capacity }) {
    yield* relyOnCache(target, target.name, times_capacity);
  },
  *apply(target) {
    yield* target.act({ do: 'restart', component: target.name });
    return function* () {};
  },
});
