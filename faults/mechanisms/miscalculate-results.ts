import { defineMechanism, failingShare, MULTIPLE } from '../mechanism.js';

/** Makes the target succeed on some inputs with a value that a later validation rejects. */
export default defineMechanism({
  params: { times_budget: MULTIPLE },
  *apply(target, { times_budget }, level) {
    const share = level * failingShare(target, times_budget);
    return yield* target.set({ wrongResults: { operation: target.operation, share } });
  },
});
