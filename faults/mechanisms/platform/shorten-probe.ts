import { defineMechanism } from '../../mechanism.js';

/** Gives the probe about the time that a healthy answer takes, so that it fails now and then by chance. */
export default defineMechanism({
  params: { timeout_ms: { min: 1, max: 60_000 } },
  *apply(target, { timeout_ms }) {
    return yield* target.set({ probeTimeoutMs: timeout_ms });
  },
});
