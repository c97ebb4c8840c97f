/**
 * Slows a database's disk in two steps, as when a burst allowance runs low and then runs out.
 * @type {import('faultbed').Mechanism<'times_slack'>}
 */
export default {
  params: { times_slack: { min: 0, max: 100 } },
  *apply(target, { times_slack }, level) {
    const waitMs = times_slack * level * target.headroom.latencyMs;
    const undoWarning = yield* target.set({ extraWork: { waitMs: waitMs / 4 } });
    yield* target.wait(3);
    yield* undoWarning();
    return yield* target.set({ extraWork: { waitMs } });
  },
};
