import { consumersOf, splitEndpoint } from '../../../contract/system.js';
import { defineMechanism } from '../../mechanism.js';

/** The share of the time that a partition is busy with users' messages. */
const USUAL_LOAD = 0.2;
/** A slower handler would near the time that a delivery is allowed. */
const MOST_HANDLING_MS = 300;
const DEPTH = 100_000;
const RELEASE_S = 30;
const MOST_RUNS_PER_S = 500;

const handlingMs = (partitions: number, perS: number) =>
  Math.min(MOST_HANDLING_MS, (1000 * USUAL_LOAD * partitions) / perS);

/** Has a job publish, in half a minute, what takes the consumers minutes. Users' messages wait behind it long after. */
export default defineMechanism({
  params: { seconds_of_work: { min: 1, max: 3600 } },
  *prepare(target) {
    const { name, spec } = target.victim;
    yield* target.set({ extraCapacity: DEPTH }, [name]);
    for (const [consumer, operation] of consumersOf(spec).slice(0, 1).map(splitEndpoint)) {
      const waitMs = handlingMs(spec.partitions, target.headroom.callsPerS / spec.replicas);
      yield* target.set({ extraWork: { operation, waitMs } }, [consumer]);
    }
  },
  *apply(target, { seconds_of_work }) {
    const { partitions, replicas } = target.victim.spec;
    const handledPerS = (1000 * partitions * replicas) / handlingMs(partitions, target.headroom.callsPerS / replicas);
    const perS = Math.min(MOST_RUNS_PER_S, (seconds_of_work * handledPerS) / RELEASE_S / target.spec.replicas);
    const end = yield* target.set({ jobRunsOn: true, extraRuns: { perS } });
    yield* target.wait(RELEASE_S);
    yield* end();
    return function* () {};
  },
});
