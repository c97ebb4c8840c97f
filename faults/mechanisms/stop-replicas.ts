import { defineMechanism } from '../mechanism.js';

/** Stops all but one replica. Callers still hold their addresses. */
export default defineMechanism({
  params: {},
  enforcedBy: 'engine',
  *apply(target) {
    return yield* target.set({ running: false }, target.instances.slice(1));
  },
});
