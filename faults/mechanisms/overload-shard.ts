import { limitPerCore } from '../../contract/system.js';
import { defineMechanism, MULTIPLE, SHARE } from '../mechanism.js';

/** Makes some reads of one shard costly. Its other reads queue behind them for a core. */
export default defineMechanism({
  params: { times_slack: MULTIPLE, share_of_reads: SHARE },
  *apply(target, { times_slack, share_of_reads }, level) {
    const cpuMs = times_slack * target.headroom.latencyMs * limitPerCore(target.spec);
    return yield* target.set({ extraWork: { share: level * share_of_reads, cpuMs } }, target.instances.slice(0, 1));
  },
});
