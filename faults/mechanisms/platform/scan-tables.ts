import { costTaking } from '../../../simulator/subsystems/statements.js';
import { defineMechanism, MULTIPLE } from '../../mechanism.js';
import { sending } from '../../statements.js';

const SCANS_PER_S = 6;

/** Has a job send reads so large that they need all the workers of the instances that serve reads. */
export default defineMechanism({
  params: { times_workers: MULTIPLE },
  *apply(target, { times_workers }, level) {
    const { system, name, victim } = target;
    const workers = victim.spec.workers * Math.max(1, victim.spec.replicas - 1);
    const cost = costTaking((1000 * times_workers * level * workers) / SCANS_PER_S);
    return yield* target.set(sending(system, name, victim.name, { sort: 'reads', perS: SCANS_PER_S, cost }));
  },
});
