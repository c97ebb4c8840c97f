import { defineMechanism } from '../../mechanism.js';

/** Drops all that the target sends to one peer. */
export default defineMechanism({
  params: {},
  *apply(target) {
    return yield* target.set({ ingress: { from: target.name, dropShare: 1 } }, [target.peer ?? '']);
  },
});
