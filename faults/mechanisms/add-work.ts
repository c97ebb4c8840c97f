import { defineMechanism, MULTIPLE, SHARE } from '../mechanism.js';

/** Makes each touched request take longer, partly on the CPU and partly waiting. */
export default defineMechanism({
  params: { times_slack: MULTIPLE, cpu_share: SHARE },
  *apply(target, { times_slack, cpu_share }, level) {
    const extraMs = times_slack * level * target.headroom.latencyMs;
    const extraWork = { operation: target.operation, cpuMs: extraMs * cpu_share, waitMs: extraMs * (1 - cpu_share) };
    return yield* target.set({ extraWork });
  },
});
