import { defineMechanism, MULTIPLE } from '../mechanism.js';

/** Runs one long transaction after another. A write waits out half of one on average. */
export default defineMechanism({
  params: { times_slack: MULTIPLE },
  *apply(target, { times_slack }, level) {
    return yield* target.set({ lockHoldMs: 2 * times_slack * level * target.headroom.latencyMs });
  },
});
