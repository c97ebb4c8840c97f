import { defineMechanism } from '../../mechanism.js';

/** Loses packets on every link that leaves or enters a zone. Calls within a zone are spared. */
export default defineMechanism({
  params: { share: { min: 0, max: 0.9 } },
  *apply(target, { share }, level) {
    return yield* target.set({ zoneLossShare: share * level });
  },
});
