import { deploymentOf } from '../../../contract/layout.js';
import { defineMechanism, MULTIPLE, type Target } from '../../mechanism.js';

/** A large pool is common, and harmless while the database has room. */
const HARMLESS_SHARE = 0.15;

function holding({ system, victim, spec }: Target, timesLimit: number) {
  const count = Math.floor((timesLimit * deploymentOf(system, victim.name).max_connections) / spec.replicas);
  return { idleConnections: { peer: victim.name, count: Math.max(1, count) } };
}

/** Has a service's pools keep more connections open than a database allows. They take each one that others close. */
export default defineMechanism({
  params: { times_limit: MULTIPLE },
  *prepare(target) {
    yield* target.set(holding(target, HARMLESS_SHARE));
  },
  *apply(target, { times_limit }) {
    return yield* target.set(holding(target, times_limit));
  },
});
