import { defineMechanism, MULTIPLE } from '../../mechanism.js';
import { sentPerPod } from '../../traffic.js';

/** Has each call look up so many names that the shared resolver cannot answer everyone. */
export default defineMechanism({
  params: { times_capacity: MULTIPLE },
  *apply(target, { times_capacity }) {
    const perS = times_capacity * (target.system.platform?.lookups_per_s ?? 0);
    return yield* target.set({ extraLookups: perS / target.spec.replicas / sentPerPod(target.system, target.name) });
  },
});
