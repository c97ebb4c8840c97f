import { defineMechanism, failingShare, MULTIPLE } from '../mechanism.js';

/** Makes the target answer some inputs in a form that its callers cannot decode. */
export default defineMechanism({
  params: { times_budget: MULTIPLE },
  *apply(target, { times_budget }, level) {
    const share = level * failingShare(target, times_budget);
    return yield* target.set({ unreadableReplies: { operation: target.operation, share } });
  },
});
