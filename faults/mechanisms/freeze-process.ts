import { defineMechanism } from '../mechanism.js';

/** Suspends the process. Its connections stay open, and nothing answers. */
export default defineMechanism({
  params: {},
  enforcedBy: 'engine',
  *apply(target) {
    return yield* target.set({ frozen: true });
  },
});
