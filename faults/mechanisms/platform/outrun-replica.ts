import { USUAL_REPLAY_PER_S } from '../../../simulator/platform/replication.js';
import { defineMechanism, MULTIPLE } from '../../mechanism.js';
import { sending } from '../../statements.js';

const BATCHES_PER_S = 4;

/** Has a job write in batches that the primary takes with ease, and that a replica's one thread cannot keep up with. */
export default defineMechanism({
  params: { times_replay: MULTIPLE },
  *apply(target, { times_replay }) {
    const { system, name, victim } = target;
    const cost = Math.max(1, (times_replay * USUAL_REPLAY_PER_S) / BATCHES_PER_S);
    return yield* target.set(sending(system, name, victim.name, { sort: 'writes', perS: BATCHES_PER_S, cost }));
  },
});
