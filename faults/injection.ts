import { meanOrNull } from '../contract/averages.js';
import { InputError } from '../contract/errors.js';
import type { OnsetShape } from '../contract/fault.js';
import { METRIC_NAMES, type MetricName } from '../contract/metrics.js';
import { componentOf, type System } from '../contract/system.js';
import type { Moment, Script } from '../simulator/play.js';
import type { SettingsPatch } from '../simulator/settings.js';
import type { Headroom, Mechanism, Target, Undo } from './mechanism.js';
import type { Switchboard } from './switchboard.js';

/** One fault, placed and dosed. It is plain data. */
export interface Injection {
  fault: string;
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
}

export type InjectionEntry = { time_us: number; action: 'set' | 'undo'; instances: string[]; settings: SettingsPatch };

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

/** The script that applies a fault on its schedule and removes it, noting each setting in `journal`. */
export function* inject(
  system: System,
  injection: Injection,
  mechanism: Mechanism,
  board: Switchboard,
  journal: InjectionEntry[],
): Script {
  const { component, onsetUs, removalUs, periodUs } = injection;
  const onset = yield { kind: 'sleep', untilUs: onsetUs };
  let nowUs = onsetUs;
  let waits = 0;
  /** Rises with each application and each wait. */
  let stage = 0;
  function* sleepUntil(timeUs: number): Script {
    nowUs = Math.max(nowUs, Math.min(removalUs, Math.round(timeUs)));
    yield { kind: 'sleep', untilUs: nowUs };
  }
  const target: Target = {
    spec: componentOf(system, component),
    instances: injection.instances,
    peer: injection.peer,
    operation: injection.operation,
    headroom: injection.headroom,
    baseline: {
      cpuCores: meanBefore(onset, component, 'cpu_cores'),
      memoryMb: meanBefore(onset, component, 'memory_mb'),
    },
    *wait(seconds) {
      if (++waits > MOST_WAITS) {
        throw new InputError(
          `The mechanism of ${injection.fault} never returns its undo. For a fault that comes and goes, give it "onsets: [intermittent]".`,
        );
      }
      stage++;
      yield* sleepUntil(nowUs + 1e6 * seconds);
    },
    *set(settings, instances = injection.instances) {
      const undo = yield* board.set(instances, settings, { source: injection.fault, step: stage });
      journal.push({ time_us: nowUs, action: 'set', instances, settings });
      return function* () {
        yield* undo();
        journal.push({ time_us: nowUs, action: 'undo', instances, settings });
      };
    },
  };
  function* apply(level: number): Script<Undo> {
    stage++;
    const undo = yield* mechanism.apply(target, injection.params, level);
    if (typeof undo === 'function') return undo;
    throw new InputError(
      `The mechanism of ${injection.fault} must return its undo, as in "return yield* target.set(…)".`,
    );
  }

  const steps = injection.shape === 'gradual' ? RAMP_STEPS : 1;
  let undo = yield* apply(1 / steps);
  for (let step = 2; step <= steps; step++) {
    yield* sleepUntil(nowUs + periodUs / (steps - 1));
    const weaker = undo;
    undo = yield* apply(step / steps);
    yield* weaker();
  }
  while (injection.shape === 'intermittent' && nowUs + periodUs < removalUs) {
    yield* sleepUntil(nowUs + SHARE_OF_CYCLE_ON * periodUs);
    yield* undo();
    yield* sleepUntil(nowUs + (1 - SHARE_OF_CYCLE_ON) * periodUs);
    undo = yield* apply(1);
  }
  yield* sleepUntil(removalUs);
  yield* undo();
}
