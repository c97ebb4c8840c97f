import { defineMechanism, MULTIPLE } from '../mechanism.js';

const LEAST = 6;
const MOST = 80;

/** Turns each call to one peer into a loop of them, long enough to use up the slack. */
export default defineMechanism({
  params: { times_slack: MULTIPLE },
  *apply(target, { times_slack }) {
    const { latencyMs, callMs } = target.headroom;
    const times = 1 + Math.ceil((times_slack * latencyMs) / callMs);
    return yield* target.set({ repeatedCalls: { peer: target.peer, times: Math.min(MOST, Math.max(LEAST, times)) } });
  },
});
