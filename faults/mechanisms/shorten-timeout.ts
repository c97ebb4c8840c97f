import { defineMechanism } from '../mechanism.js';

/** Sets the timeout for one peer below the time that a healthy call takes. */
export default defineMechanism({
  params: { share_of_median: { min: 0.01, max: 1000 } },
  *apply(target, { share_of_median }) {
    return yield* target.set({ timeout: { peer: target.peer, ms: share_of_median * target.headroom.callMs } });
  },
});
