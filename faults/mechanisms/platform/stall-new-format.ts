import { defineMechanism } from '../../mechanism.js';

/** Pauses halfway the rollout of a release that writes its records in a new format. Either version alone would work. */
export default defineMechanism({
  params: {},
  *apply(target) {
    return yield* target.set({ recordFormat: 1, rolloutStopsAt: 0.5 });
  },
});
