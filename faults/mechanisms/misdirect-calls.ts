import { defineMechanism, failingAttemptShare, MULTIPLE } from '../mechanism.js';

/** Points some calls to one peer at an address where nothing listens. */
export default defineMechanism({
  params: { times_budget: MULTIPLE },
  *apply(target, { times_budget }) {
    return yield* target.set({ staleAddress: { peer: target.peer, share: failingAttemptShare(target, times_budget) } });
  },
});
