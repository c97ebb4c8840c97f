import { limitPerCore } from '../../contract/system.js';
import { defineMechanism, MULTIPLE } from '../mechanism.js';

/** Starts a background task that never rests. A request waits out half a slice on average, stretched by the CPU limit. */
export default defineMechanism({
  params: { times_slack: MULTIPLE },
  *apply(target, { times_slack }, level) {
    const sliceMs = 2 * times_slack * level * target.headroom.latencyMs * limitPerCore(target.spec);
    return yield* target.set({ spinSliceMs: sliceMs });
  },
});
