import { defineMechanism, failingShare, MULTIPLE } from '../mechanism.js';

/** Makes one peer stop accepting the credential that the target uses for some of its calls. */
export default defineMechanism({
  params: { times_budget: MULTIPLE },
  *apply(target, { times_budget }) {
    return yield* target.set({ revokedCredential: { peer: target.peer, share: failingShare(target, times_budget) } });
  },
});
