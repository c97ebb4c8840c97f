import { meanOrNull } from '../contract/averages.js';
import { InputError } from '../contract/errors.js';
import type { OnsetShape } from '../contract/fault.js';
import { METRIC_NAMES, type MetricName } from '../contract/metrics.js';
import type { RemedyStep } from '../contract/remedy.js';
import { componentOf, type System } from '../contract/system.js';
import type { Moment, Script } from '../simulator/play.js';
import type { SettingsPatch } from '../simulator/settings.js';
import type { Headroom, Mechanism, Target, Undo } from './mechanism.js';
import type { Switchboard } from './switchboard.js';

/** One fault, placed and dosed. It is plain data. */
export interface Injection {
  fault: string;
  /** The entity to blame. */
  component: string;
  instances: string[];
  peer: string | null;
  operation: string | null;
  headroom: Headroom;
  params: Record<string, number>;
  shape: OnsetShape;
  /** The length of a gradual onset's ramp, or of an intermittent fault's cycle. */
  periodUs: number;
  onsetUs: number;
  removalUs: number;
  /** The rest are for a platform. This is the component on which the harm lands, if not the one to blame. */
  victim?: string;
  /** All those on which it could. */
  victims?: string[];
  /** The journey that is most exposed. */
  journey?: string;
  /** The id of the change that carries it. */
  change?: string | undefined;
  /** Whether it ends with the processes that it strikes. */
  mortal?: boolean;
  /** The key that ends it when it is given another value. */
  key?: string | undefined;
  remedy?: RemedyStep[];
  /** It goes on past `removalUs`, until this time, unless something is done about it. */
  lastsUntilUs?: number;
}

export type InjectionEntry = { time_us: number; action: 'set' | 'undo'; instances: string[]; settings: SettingsPatch };

export const keyTag = (component: string, key: string) => `${component} ${key}`;

const MOST_WAITS = 10_000;
const RAMP_STEPS = 4;
const SHARE_OF_CYCLE_ON = 0.7;
const BASELINE_US = 60_000_000;

function meanBefore({ nowUs, samples }: Moment, component: string, metric: MetricName): number {
  const column = METRIC_NAMES.indexOf(metric);
  const values = samples
    .filter((sample) => sample.component === component && sample.timeUs > nowUs - BASELINE_US)
    .flatMap((sample) => sample.values[column] ?? []);
  return meanOrNull(values) ?? 0;
}

/** A mechanism's hold on a run: its target, and the time that it has reached. */
class Hand {
  nowUs: number;
  /** Rises with each application and each wait. */
  stage = 0;
  readonly target: Target;
  private waits = 0;

  constructor(
    system: System,
    private readonly injection: Injection,
    private readonly board: Switchboard,
    private readonly journal: InjectionEntry[],
    start: Moment,
    private readonly source = injection.fault,
  ) {
    const { component, victim = component } = injection;
    this.nowUs = start.nowUs;
    this.target = {
      name: component,
      system,
      spec: componentOf(system, Object.hasOwn(system.components, component) ? component : victim),
      victim: { name: victim, spec: componentOf(system, victim) },
      instances: injection.instances,
      peer: injection.peer,
      operation: injection.operation,
      headroom: injection.headroom,
      baseline: {
        cpuCores: meanBefore(start, component, 'cpu_cores'),
        memoryMb: meanBefore(start, component, 'memory_mb'),
      },
      wait: (seconds) => this.wait(seconds),
      untilOnset: () => this.sleepUntil(injection.onsetUs),
      set: (settings, instances = injection.instances) => this.set(settings, instances),
      combine(...undos) {
        if (undos.some((undo) => typeof undo !== 'function'))
          throw new InputError(
            `The mechanism of ${injection.fault} must combine undos, as in "target.combine(yield* target.set(…))".`,
          );
        return function* () {
          for (const undo of undos.toReversed()) yield* undo();
        };
      },
      *act(action) {
        if (!system.platform)
          throw new InputError(
            `The mechanism of ${injection.fault} acts on a platform. Add "platform: true" under its targets.`,
          );
        yield { kind: 'act', action };
      },
    };
  }

  *sleepUntil(timeUs: number): Script {
    const { removalUs, lastsUntilUs = removalUs } = this.injection;
    this.nowUs = Math.max(this.nowUs, Math.min(lastsUntilUs, Math.round(timeUs)));
    yield { kind: 'sleep', untilUs: this.nowUs };
  }

  private *wait(seconds: number): Script {
    if (++this.waits > MOST_WAITS) {
      throw new InputError(
        `The mechanism of ${this.injection.fault} never returns its undo. For a fault that comes and goes, give it "onsets: [intermittent]".`,
      );
    }
    this.stage++;
    yield* this.sleepUntil(this.nowUs + 1e6 * seconds);
  }

  private *set(settings: SettingsPatch, instances: string[]): Script<Undo> {
    const { component, change = null, mortal, key } = this.injection;
    const carrier = { change, processesOf: mortal ? component : null, tag: key && keyTag(component, key) };
    const undo = yield* this.board.set(instances, settings, { source: this.source, step: this.stage }, carrier);
    const note = (action: InjectionEntry['action']) =>
      this.journal.push({ time_us: this.nowUs, action, instances, settings });
    note('set');
    return function* () {
      yield* undo();
      note('undo');
    };
  }
}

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
  const { onsetUs, removalUs, lastsUntilUs, periodUs } = injection;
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

  const steps = injection.shape === 'gradual' ? RAMP_STEPS : 1;
  let undo = yield* apply(1 / steps);
  for (let step = 2; step <= steps; step++) {
    yield* hand.sleepUntil(hand.nowUs + periodUs / (steps - 1));
    const weaker = undo;
    undo = yield* apply(step / steps);
    yield* weaker();
  }
  for (const endUs of lastsUntilUs ? [removalUs, lastsUntilUs] : [removalUs]) {
    while (injection.shape === 'intermittent' && hand.nowUs + periodUs < endUs) {
      yield* hand.sleepUntil(hand.nowUs + SHARE_OF_CYCLE_ON * periodUs);
      yield* undo();
      yield* hand.sleepUntil(hand.nowUs + (1 - SHARE_OF_CYCLE_ON) * periodUs);
      undo = yield* apply(1);
    }
    yield* hand.sleepUntil(endUs);
  }
  if (!lastsUntilUs) yield* undo();
}
