import { defineMechanism } from '../mechanism.js';

/** Lowers the target's CPU limit below what it uses, so that its requests queue for the core. */
export default defineMechanism({
  params: { share_of_demand: { min: 0.05, max: 100 } },
  enforcedBy: 'engine',
  *apply(target, { share_of_demand }, level) {
    const cores = (target.baseline.cpuCores * share_of_demand) / level;
    return yield* target.set({ cpuLimitCores: Math.min(1, Math.max(0.001, cores)) });
  },
});
