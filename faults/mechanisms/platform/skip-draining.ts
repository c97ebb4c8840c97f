import { defineMechanism } from '../../mechanism.js';

/** From the earliest onset to a live incident's horizon. */
const ROLLING_S = 900;

/** Ends pods as soon as they are told to stop, while callers still list them. With draining, the rollouts do no harm. */
export default defineMechanism({
  params: { rollout_every_s: { min: 5, max: 600 } },
  enforcedBy: 'engine',
  *prepare(target, { rollout_every_s }) {
    yield* target.untilOnset();
    for (let rollout = 0; rollout < ROLLING_S / rollout_every_s; rollout++) {
      yield* target.wait(rollout_every_s);
      yield* target.act({ do: 'restart', component: target.name });
    }
  },
  *apply(target) {
    return yield* target.set({ drainS: 0 });
  },
});
