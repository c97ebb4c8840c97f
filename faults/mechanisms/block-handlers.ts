import { defineMechanism } from '../mechanism.js';

/** Blocks the target's message handlers, so that nothing is acknowledged. */
export default defineMechanism({
  params: {},
  *apply(target) {
    return yield* target.set({ consumerBlocked: true });
  },
});
