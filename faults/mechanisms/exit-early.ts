import { defineMechanism } from '../mechanism.js';

/** Makes the process exit soon after each start. The platform restarts it. */
export default defineMechanism({
  params: { uptime_s: { min: 0, max: 3600 } },
  enforcedBy: 'engine',
  *apply(target, { uptime_s }) {
    return yield* target.set({ exitAfterS: uptime_s });
  },
});
