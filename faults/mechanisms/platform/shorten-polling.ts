import { defineMechanism, MULTIPLE } from '../../mechanism.js';

/** Allows a consumer about the time that a message takes. Each overrun stops its whole group for a rebalance. */
export default defineMechanism({
  params: { share_of_median: { ...MULTIPLE, min: 0.01 } },
  *apply(target, { share_of_median }) {
    return yield* target.set({ pollIntervalMs: share_of_median * target.headroom.callMs });
  },
});
