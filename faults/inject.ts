import { InputError } from '../contract/errors.js';
import type { System } from '../contract/system.js';
import type { Script } from '../simulator/play.js';
import { Hand } from './hand.js';
import type { Injection, InjectionEntry } from './injection.js';
import type { Mechanism, Undo } from './mechanism.js';
import type { Switchboard } from './switchboard.js';

const RAMP_STEPS = 4;
const SHARE_OF_CYCLE_ON = 0.7;
const MOST_PODS = 60;

/** The script of a fault's standing conditions, which the control has too. */
export function* prepare(
  system: System,
  injection: Injection,
  mechanism: Mechanism | undefined,
  board: Switchboard,
): Script {
  if (!mechanism?.prepare) return;
  const start = yield { kind: 'sleep', untilUs: 0 };
  const source = `what ${injection.component}/${injection.fault} stands on`;
  yield* mechanism.prepare(new Hand(system, injection, board, [], start, source).target, injection.params);
}

/** The script that applies a fault on its schedule, and undoes it unless it lasts, noting each setting in `journal`. */
export function* inject(
  system: System,
  injection: Injection,
  mechanism: Mechanism,
  board: Switchboard,
  journal: InjectionEntry[],
): Script {
  const { onsetUs, removalUs, lastsUntilUs, periodUs, rhythm = [] } = injection;
  const onset = yield { kind: 'sleep', untilUs: onsetUs };
  const hand = new Hand(system, injection, board, journal, onset);
  // In containers a script wakes a little late, and its schedule must not drift.
  hand.nowUs = onsetUs;
  function* apply(level: number): Script<Undo> {
    hand.stage++;
    const undo = yield* mechanism.apply(hand.target, injection.params, level);
    if (typeof undo === 'function') return undo;
    throw new InputError(
      `The mechanism of ${injection.fault} must return its undo, as in "return yield* target.set(…)".`,
    );
  }

  const steps = injection.shape === 'gradual' ? (injection.steps ?? RAMP_STEPS) : 1;
  let undo = yield* apply(1 / steps);
  for (let step = 2; step <= steps; step++) {
    yield* hand.sleepUntil(hand.nowUs + periodUs / (steps - 1));
    const weaker = undo;
    undo = yield* apply(step / steps);
    yield* weaker();
  }
  let spells = 0;
  const spellUs = (share: number) => share * periodUs * (rhythm[spells++ % rhythm.length] ?? 1);
  for (const endUs of lastsUntilUs ? [removalUs, lastsUntilUs] : [removalUs]) {
    while (injection.shape === 'intermittent' && hand.nowUs + periodUs < endUs) {
      yield* hand.sleepUntil(hand.nowUs + spellUs(SHARE_OF_CYCLE_ON));
      yield* undo();
      yield* hand.sleepUntil(hand.nowUs + spellUs(1 - SHARE_OF_CYCLE_ON));
      undo = yield* apply(1);
    }
    yield* hand.sleepUntil(endUs);
  }
  if (!lastsUntilUs) yield* undo();
}

/** An injection with lags, as one for each instance. The pods that a component gains later are dealt among them. */
export function outOfStep(injection: Injection): Injection[] {
  const { component, onsetUs, lagsUs, rhythm } = injection;
  const slots = Array.from({ length: MOST_PODS }, (_, slot) => `${component}-${slot}`);
  return (
    lagsUs?.map((lagUs, place) => ({
      ...injection,
      instances: slots.filter((_, slot) => slot % lagsUs.length === place),
      onsetUs: onsetUs + lagUs,
      ...(rhythm && { rhythm: [...rhythm.slice(2 * place), ...rhythm.slice(0, 2 * place)] }),
    })) ?? [injection]
  );
}
