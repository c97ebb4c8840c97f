import { layoutOf, NODE_OWN_MB } from '../../../contract/layout.js';
import { defineMechanism, SHARE } from '../../mechanism.js';

/** Keeps a job running until it holds nearly all of its node's memory. */
export default defineMechanism({
  params: { share_of_node: SHARE },
  enforcedBy: 'engine',
  *apply(target, { share_of_node }, level) {
    const freeMb = share_of_node * layoutOf(target.system).nodeMemoryMb - NODE_OWN_MB - target.spec.memory_mb;
    return yield* target.set({ jobRunsOn: true, batch: { cores: 0.1, memoryMb: level * freeMb, diskRatio: 0 } });
  },
});
