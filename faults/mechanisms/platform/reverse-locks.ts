import { tableOf } from '../../../contract/tables.js';
import { defineMechanism } from '../../mechanism.js';

/** Short enough that a write which takes the locks in order hardly notices the wait. */
const HOLD_MS = 25;

/** Has a service's writes lock two rows in the opposite order to a transaction that is often between the two. */
export default defineMechanism({
  params: { share_held: { min: 0.01, max: 0.9 } },
  *prepare(target, { share_held }) {
    const table = tableOf(target.system, target.victim.name, target.operation ?? '');
    const restMs = (HOLD_MS * (1 - share_held)) / share_held;
    yield* target.set({ hotRows: { table, holdMs: HOLD_MS, restMs } }, [target.victim.name]);
  },
  *apply(target) {
    return yield* target.set({ reversedLocks: { from: target.name } }, [target.victim.name]);
  },
});
