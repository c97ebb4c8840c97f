import { meanOrNull } from '../contract/averages.js';
import { InputError } from '../contract/errors.js';
import { METRIC_NAMES, type MetricName } from '../contract/metrics.js';
import { componentOf, type System } from '../contract/system.js';
import type { Moment, Script } from '../simulator/play.js';
import type { SettingsPatch } from '../simulator/settings.js';
import type { Injection, InjectionEntry } from './injection.js';
import type { Target, Undo } from './mechanism.js';
import type { Switchboard } from './switchboard.js';

export const keyTag = (component: string, key: string) => `${component} ${key}`;

const MOST_WAITS = 10_000;
const BASELINE_US = 60_000_000;

function meanBefore({ nowUs, samples }: Moment, component: string, metric: MetricName): number {
  const column = METRIC_NAMES.indexOf(metric);
  const values = samples
    .filter((sample) => sample.component === component && sample.timeUs > nowUs - BASELINE_US)
    .flatMap((sample) => sample.values[column] ?? []);
  return meanOrNull(values) ?? 0;
}

/** A mechanism's hold on a run: its target, and the time that it has reached. */
export class Hand {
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
    const { component, change = null, mortal, key, by, troubled } = this.injection;
    const carrier = { change, processesOf: mortal ? component : null, tag: key && keyTag(component, key) };
    const undo = yield* this.board.set(instances, settings, { source: this.source, step: this.stage }, carrier);
    const note = (action: InjectionEntry['action']) =>
      this.journal.push({
        time_us: this.nowUs,
        action,
        instances,
        settings,
        ...(by && { by }),
        ...(troubled && { troubled }),
      });
    note('set');
    return function* () {
      yield* undo();
      note('undo');
    };
  }
}
