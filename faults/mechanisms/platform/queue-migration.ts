import { tableOf } from '../../../contract/tables.js';
import { defineMechanism, type Target } from '../../mechanism.js';

const struckTable = ({ system, victim, operation }: Target) => tableOf(system, victim.name, operation ?? '');

/** Runs a migration on a table that is being read at length. Either alone holds nobody up. */
export default defineMechanism({
  params: { lock_timeout_s: { min: 0.1, max: 3600 } },
  *prepare(target) {
    yield* target.set({ longRead: { table: struckTable(target) } }, [target.victim.name]);
  },
  *apply(target, { lock_timeout_s }) {
    const migration = { table: struckTable(target), from: target.name, lockTimeoutS: lock_timeout_s };
    return yield* target.set({ migration }, [target.victim.name]);
  },
});
