/** Sets one setting twice, and undoes both at the end. The second takes the place of the first. */
export default {
  params: { times_slack: { min: 0, max: 100 } },
  *apply(target, { times_slack }, level) {
    const waitMs = times_slack * level * target.headroom.latencyMs;
    const undoFirst = yield* target.set({ extraWork: { waitMs: waitMs / 4 } });
    yield* target.wait(3);
    const undoSecond = yield* target.set({ extraWork: { waitMs } });
    return function* () {
      yield* undoSecond();
      yield* undoFirst();
    };
  },
};
