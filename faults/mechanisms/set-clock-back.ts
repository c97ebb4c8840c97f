import { defineMechanism } from '../mechanism.js';

/** Sets the target's clock back. The tokens that it signs then look expired, and its own timestamps are off. */
export default defineMechanism({
  params: { seconds: { min: 0, max: 3600 } },
  *apply(target, { seconds }, level) {
    return yield* target.set({ clockOffsetMs: -1000 * seconds * level });
  },
});
