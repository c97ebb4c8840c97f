import { defineMechanism, MULTIPLE } from '../mechanism.js';

/** Leaves the target fewer connections than it has calls under way, or a single one. */
export default defineMechanism({
  params: { share_of_demand: MULTIPLE },
  *apply(target, { share_of_demand }) {
    const { callsPerS, callMs } = target.headroom;
    const demand = (callsPerS * callMs) / 1000 / target.spec.replicas;
    return yield* target.set({ poolSize: Math.max(1, Math.floor(share_of_demand * demand)) });
  },
});
