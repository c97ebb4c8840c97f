import { defineMechanism } from '../../mechanism.js';

/** Gives half of the pods a new secret, which their peer has not been told of. */
export default defineMechanism({
  params: {},
  *apply(target) {
    return yield* target.set({ revokedCredential: { peer: target.peer, share: 1 }, rolloutStopsAt: 0.5 });
  },
});
