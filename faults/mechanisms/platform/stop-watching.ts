import { defineMechanism } from '../../mechanism.js';

/** Has a service's processes miss a peer's rollout, which is orderly and harms no caller that follows it. */
export default defineMechanism({
  params: {},
  *prepare(target) {
    yield* target.untilOnset();
    yield* target.wait(1);
    yield* target.act({ do: 'restart', component: target.victim.name });
  },
  *apply(target) {
    return yield* target.set({ stuckWatches: { peer: target.victim.name } });
  },
});
