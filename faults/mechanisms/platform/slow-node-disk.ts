import { defineMechanism, MULTIPLE } from '../../mechanism.js';

/** Makes each of a disk's operations take longer. The queue that then forms about doubles the time. */
export default defineMechanism({
  params: { times_slack: MULTIPLE },
  *apply(target, { times_slack }, level) {
    return yield* target.set({ diskServiceMs: (times_slack * level * target.headroom.latencyMs) / 2 });
  },
});
