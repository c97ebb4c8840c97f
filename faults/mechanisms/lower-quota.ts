import { defineMechanism } from '../mechanism.js';

/** Lowers a provider's quota below the rate at which it is called. */
export default defineMechanism({
  params: { share_of_demand: { min: 0.01, max: 1000 } },
  *apply(target, { share_of_demand }, level) {
    return yield* target.set({ rateLimitPerS: (share_of_demand * target.headroom.callsPerS) / level });
  },
});
