import type { Undo } from '../../faults/mechanism.js';
import type { Script } from '../../simulator/play.js';

/** Has the platform carry out a script's orders after a while. */
export function* after<Result>(afterS: number, script: Script<Result>): Script<Result> {
  for (let step = script.next(); ; step = script.next()) {
    if (step.done) return step.value;
    if (step.value.kind === 'act') yield { kind: 'act', action: { do: 'later', afterS, action: step.value.action } };
  }
}

/** Lays settings that lift by themselves. */
export function* lasting(forS: number, laying: Script<Undo>): Script {
  const undo = yield* laying;
  yield* after(forS, undo());
}
