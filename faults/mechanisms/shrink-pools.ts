import { defineMechanism, MULTIPLE } from '../mechanism.js';

/** Leaves the target fewer connections than it has calls under way, or a single one. */
export default defineMechanism({
  params: { share_of_demand: MULTIPLE },
  *apply(target, { share_of_demand }) {
    return yield* target.set({ poolSize: Math.max(1, Math.floor(share_of_demand * target.headroom.concurrency)) });
  },
});
