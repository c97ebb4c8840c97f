import { busyWork, defineMechanism, MULTIPLE } from '../../mechanism.js';

const PODS = 5;

/** Holds at one pod a component whose load is too much for one pod to carry in time. */
export default defineMechanism({
  params: { times_one_pod: MULTIPLE },
  enforcedBy: 'engine',
  *prepare(target, { times_one_pod }) {
    yield* target.act({ do: 'scale', component: target.name, replicas: Math.max(PODS, target.spec.replicas) });
    yield* target.wait(target.spec.startup_s + 10);
    yield* target.set(busyWork(target, times_one_pod));
  },
  *apply(target) {
    return yield* target.set({ maxReplicas: 1 });
  },
});
