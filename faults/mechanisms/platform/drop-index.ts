import { costTaking } from '../../../simulator/subsystems/statements.js';
import { defineMechanism, MULTIPLE } from '../../mechanism.js';

/** Drops the index of a read that another service makes. */
export default defineMechanism({
  params: { times_slack: MULTIPLE },
  *apply(target, { times_slack }) {
    const cost = costTaking(times_slack * target.headroom.latencyMs);
    return yield* target.set({ missingIndex: { operation: target.operation ?? '', cost } }, [target.victim.name]);
  },
});
