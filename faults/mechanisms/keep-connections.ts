import { defineMechanism } from '../mechanism.js';

/** Stops some calls from returning their connection, at a pace that empties the pool in the given time. */
export default defineMechanism({
  params: { seconds_to_empty: { min: 1, max: 86_400 } },
  *apply(target, { seconds_to_empty }, level) {
    const { spec, headroom, peer } = target;
    const share = (spec.client.store_pool * spec.replicas) / (headroom.callsPerS * seconds_to_empty);
    return yield* target.set({ unreturnedConnections: { peer, share: Math.min(1, level * share) } });
  },
});
