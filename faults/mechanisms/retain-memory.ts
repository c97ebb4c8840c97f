import { defineMechanism } from '../mechanism.js';

/** Keeps allocating, at a pace that reaches the memory limit in the given time. The platform does the killing. */
export default defineMechanism({
  params: { seconds_to_limit: { min: 1, max: 86_400 } },
  enforcedBy: 'engine',
  *apply(target, { seconds_to_limit }, level) {
    const spareMb = target.spec.memory_limit_mb - target.baseline.memoryMb;
    return yield* target.set({ leakMbPerS: (level * spareMb) / seconds_to_limit });
  },
});
