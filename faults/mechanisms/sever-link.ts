import { defineMechanism } from '../mechanism.js';

/** Drops everything sent to the target, so that calls time out without arriving. */
export default defineMechanism({
  params: {},
  *apply(target) {
    return yield* target.set({ ingress: { from: target.peer, dropShare: 1 } });
  },
});
