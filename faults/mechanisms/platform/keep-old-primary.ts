import { defineMechanism } from '../../mechanism.js';

/** Has a service's processes miss a failover, which is orderly and harms no caller that follows it. */
export default defineMechanism({
  params: {},
  *prepare(target) {
    yield* target.untilOnset();
    yield* target.wait(1);
    yield* target.act({ do: 'fail-over', component: target.victim.name });
  },
  *apply(target) {
    return yield* target.set({ keepsPrimary: true });
  },
});
