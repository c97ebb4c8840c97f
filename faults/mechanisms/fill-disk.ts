import { defineMechanism } from '../mechanism.js';

/** No healthy database has more of its disk free than this. */
const MOST_FREE = 0.65;

/** Fills the disk. Writes fail only once none of it is left. */
export default defineMechanism({
  params: {},
  *apply(target, _params, level) {
    return yield* target.set({ diskGrowthRatio: MOST_FREE * level });
  },
});
