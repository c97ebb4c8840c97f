import { defineMechanism } from '../../mechanism.js';

export default defineMechanism({
  params: {},
  enforcedBy: 'engine',
  *apply(target) {
    return yield* target.set({ lost: true });
  },
});
