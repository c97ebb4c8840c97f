import { layoutOf } from '../../../contract/layout.js';
import { busyWork, defineMechanism, MULTIPLE } from '../../mechanism.js';

/** Sends all of a component's calls to its pods in one zone. The others idle, so the autoscaler sees no need. */
export default defineMechanism({
  params: { times_one_pod: MULTIPLE },
  enforcedBy: 'engine',
  *prepare(target, { times_one_pod }) {
    yield* target.set(busyWork(target, times_one_pod));
  },
  *apply(target) {
    const { nodes, homes } = layoutOf(target.system);
    const zone = nodes.find(({ name }) => name === homes.get(target.name)?.[0])?.zone ?? '';
    return yield* target.set({ onlyZone: { zone } });
  },
});
