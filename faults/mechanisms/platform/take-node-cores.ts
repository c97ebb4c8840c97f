import { defineMechanism, MULTIPLE } from '../../mechanism.js';

/** Keeps a job running with every thread busy. Its neighbours' work queues for the node's cores behind those threads. */
export default defineMechanism({
  params: { times_slack: MULTIPLE },
  enforcedBy: 'engine',
  *apply(target, { times_slack }, level) {
    const slicesAhead = Math.max(1, target.spec.cpu_limit_cores / (target.system.platform?.node.cores ?? 1) - 0.5);
    return yield* target.set({
      jobRunsOn: true,
      spinSliceMs: (times_slack * level * target.headroom.latencyMs) / slicesAhead,
    });
  },
});
