import { defineMechanism, MULTIPLE } from '../../mechanism.js';
import { sentPerPod } from '../../traffic.js';

/** Opens and closes connections with every call. Each keeps its place in the node's table for a minute. */
export default defineMechanism({
  params: { times_table: MULTIPLE },
  *apply(target, { times_table }) {
    const perS = (times_table * (target.system.platform?.node.connections ?? 0)) / 60;
    return yield* target.set({ extraConnections: perS / sentPerPod(target.system, target.name) });
  },
});
