import { limitPerCore } from '../../contract/system.js';
import { defineMechanism, MULTIPLE } from '../mechanism.js';

/** Only requests that arrive early in a stop wait long enough to matter, so a stop must outlast the slack. */
const LEAST_STOP_MS = 200;

/** Makes each garbage collection hold the core for longer than requests can wait. */
export default defineMechanism({
  params: { times_slack: MULTIPLE },
  *apply(target, { times_slack }, level) {
    const stoppedMs = (times_slack * target.headroom.latencyMs + LEAST_STOP_MS) * level;
    return yield* target.set({ gcPauseMs: stoppedMs * limitPerCore(target.spec) });
  },
});
