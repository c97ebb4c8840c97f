import { defineMechanism, failingShare, MULTIPLE } from '../mechanism.js';

/** Makes some of the target's endpoints present a certificate that is out of date. */
export default defineMechanism({
  params: { times_budget: MULTIPLE },
  *apply(target, { times_budget }, level) {
    return yield* target.set({ expiredShare: level * failingShare(target, times_budget) });
  },
});
