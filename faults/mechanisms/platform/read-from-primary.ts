import { defineMechanism, MULTIPLE } from '../../mechanism.js';

/** Sends a service's reads to a primary that has no memory to spare for them. While they go to replicas, nobody minds. */
export default defineMechanism({
  params: { times_slack: MULTIPLE },
  *prepare(target, { times_slack }) {
    yield* target.set({ primaryReadMs: times_slack * target.headroom.latencyMs }, [target.victim.name]);
  },
  *apply(target) {
    return yield* target.set({ readsToPrimary: { peer: target.victim.name, share: 1 } });
  },
});
