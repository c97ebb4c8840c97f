import { defineMechanism, failingAttemptShare, MULTIPLE } from '../mechanism.js';

/** Makes some of the target's name lookups fail, whichever peer they are for. */
export default defineMechanism({
  params: { times_budget: MULTIPLE },
  *apply(target, { times_budget }, level) {
    return yield* target.set({ lookupFailureShare: level * failingAttemptShare(target, times_budget) });
  },
});
