import { defineMechanism, MULTIPLE } from '../mechanism.js';

/** Delays what reaches the target, though never so long that calls would only time out. */
export default defineMechanism({
  params: { times_slack: MULTIPLE },
  *apply(target, { times_slack }, level) {
    const { latencyMs, timeoutMs } = target.headroom;
    const delayMs = level * Math.min(times_slack * latencyMs, 0.7 * timeoutMs);
    return yield* target.set({ ingress: { from: target.peer, delayMs } });
  },
});
