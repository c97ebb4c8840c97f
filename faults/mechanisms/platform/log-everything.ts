import { defineMechanism } from '../../mechanism.js';
import { servedPerPod } from '../../traffic.js';

/** Has each request log so much that the pods fill their nodes' disks. */
export default defineMechanism({
  params: { seconds_to_fill: { min: 1, max: 3600 } },
  *apply(target, { seconds_to_fill }) {
    const freeKb = 512 * (target.system.platform?.node.disk_mb ?? 0);
    return yield* target.set({ logKb: freeKb / seconds_to_fill / servedPerPod(target.system, target.name) });
  },
});
