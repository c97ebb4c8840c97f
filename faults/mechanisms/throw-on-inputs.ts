import { defineMechanism, failingShare, MULTIPLE } from '../mechanism.js';

/** Makes the handler throw on some inputs, on every attempt alike. */
export default defineMechanism({
  params: { times_budget: MULTIPLE },
  *apply(target, { times_budget }, level) {
    const share = level * failingShare(target, times_budget);
    return yield* target.set({ exceptions: { operation: target.operation, share } });
  },
});
