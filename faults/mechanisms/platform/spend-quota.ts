import { callsOf } from '../../../contract/system.js';
import { defineMechanism, MULTIPLE, type Target } from '../../mechanism.js';
import { flowsOf } from '../../traffic.js';

/** The quota, as a multiple of users' demand. It leaves room for a burst on top of a surge. */
const ROOM = 2.5;
const MOST_RUNS_PER_S = 500;

/** The client's operation that leads to the most calls of the provider, with how many. */
function hungriest({ system, spec, victim }: Target): { operation: string | null; visits: number } {
  const flows = flowsOf(system).filter(({ to }) => to === victim.name);
  let most = { operation: null as string | null, visits: 0 };
  for (const [operation, plan] of Object.entries(spec.operations)) {
    const calls = callsOf(plan).map(({ call }) => call.call);
    const journey = Object.entries(system.journeys).find(([, { call }]) => calls.includes(call))?.[0];
    const visits = flows.reduce((sum, flow) => sum + (flow.journey === journey ? flow.visits : 0), 0);
    if (visits > most.visits) most = { operation, visits };
  }
  return most;
}

/** Has one client ask for more of a provider than the quota that it shares with every user. */
export default defineMechanism({
  params: { times_quota: MULTIPLE },
  *prepare(target) {
    yield* target.set({ rateLimitPerS: ROOM * target.headroom.callsPerS }, [target.victim.name]);
  },
  *apply(target, { times_quota }, level) {
    const { operation, visits } = hungriest(target);
    const perS = (level * times_quota * ROOM * target.headroom.callsPerS) / (visits || 1) / target.spec.replicas;
    return yield* target.set({ extraRuns: { operation, perS: Math.min(MOST_RUNS_PER_S, perS) } });
  },
});
