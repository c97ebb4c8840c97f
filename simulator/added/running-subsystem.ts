import { InputError, unknownName } from '../../contract/errors.js';
import { mix, mixText, Purpose, uniform } from '../draws.js';
import type { Behaviour } from '../effects.js';
import type { RunningProcess } from '../service/process.js';
import type { Job } from '../service/role.js';
import type { Settings } from '../settings.js';
import { columnName, fullName, isRate, valueInForce } from './additions.js';
import {
  type CheckedSubsystem,
  type Conduct,
  type Delay,
  type HostProcess,
  REFUSALS,
  type Refusal,
  type ServedRequest,
} from './definition.js';

const drawOf = (key: number, name: string) => uniform(mixText(key, name), Purpose.Branch);

function amountOf(value: number, what: string): number {
  if (Number.isFinite(value) && value >= 0) return value;
  throw new Error(`${what} needs a number from 0 up, and was given ${value}.`);
}

const NEEDS_YIELD = 'write "yield* request.wait(ms)" or "yield* request.useCpu(ms)", with the star.';

/** One request's delays. A generator that is never yielded does nothing, so they are counted until they begin. */
class Delays {
  unbegun = 0;

  of(kind: Delay['kind'], ms: number): Generator<Delay, void, unknown> {
    this.unbegun++;
    return this.begin(kind, Math.round(1000 * amountOf(ms, kind === 'cpu' ? 'useCpu' : 'wait')));
  }

  private *begin(kind: Delay['kind'], us: number): Generator<Delay, void, unknown> {
    this.unbegun--;
    if (us > 0) yield { kind, us };
  }
}

/** One of a catalog's own subsystems, in one life of one instance. It holds the user's code to what it declared. */
export class RunningSubsystem {
  /** By column. That of a rate is a count since the process started. */
  readonly tallies: Record<string, number> = {};
  heldMb = 0;
  private readonly conduct: Conduct;
  private combined: { from: Settings; values: HostProcess['settings'] } | null = null;

  constructor(
    private readonly process: RunningProcess<Settings>,
    private readonly name: string,
    private readonly definition: CheckedSubsystem,
  ) {
    for (const metric of Object.keys(definition.metrics)) this.tallies[columnName(name, metric)] = 0;
    this.conduct = this.guarded(() => checkedConduct(definition.start(this.hostProcess())));
  }

  tick(): void {
    this.guarded(() => this.conduct.tick?.());
  }

  *serve({ request: { operation, from, input, trace }, span }: Job): Behaviour<Refusal | null> {
    const delays = new Delays();
    const request: ServedRequest = {
      operation,
      from,
      input: drawOf(input, this.name),
      random: (name) => drawOf(span, fullName(this.name, name)),
      emit: (event, params) => this.emit(event, params, trace),
      wait: (ms) => delays.of('wait', ms),
      useCpu: (ms) => delays.of('cpu', ms),
    };
    const steps = this.guarded(() => this.conduct.serve?.(request));
    if (!steps) return null;
    for (;;) {
      const { done, value } = this.guarded(() => checkedStep(steps.next(), delays));
      if (done) return value ?? null;
      yield value;
    }
  }

  private hostProcess(): HostProcess {
    const { host, component, key } = this.process;
    const startedUs = host.nowUs();
    const inForce = () => this.settingsInForce();
    return {
      component,
      get settings() {
        return inForce();
      },
      get uptimeS() {
        return (host.nowUs() - startedUs) / 1e6;
      },
      random: (name) => drawOf(mix(key, Math.floor(host.nowUs() / 1e6)), fullName(this.name, name)),
      emit: (event, params) => this.emit(event, params),
      count: (metric, amount = 1) => {
        const column = this.columnOf(metric, true);
        this.tallies[column] = (this.tallies[column] ?? 0) + amountOf(amount, 'count');
      },
      gauge: (metric, value) => {
        this.tallies[this.columnOf(metric, false)] = amountOf(value, 'gauge');
      },
      holdMemory: (mb) => {
        this.heldMb = amountOf(mb, 'holdMemory');
      },
    };
  }

  private settingsInForce(): HostProcess['settings'] {
    const from = this.process.settings;
    if (this.combined?.from !== from) {
      const values = Object.entries(this.definition.settings).map(([own, setting]) => [
        own,
        valueInForce(setting, from.added?.[fullName(this.name, own)]),
      ]);
      this.combined = { from, values: Object.freeze(Object.fromEntries(values)) };
    }
    return this.combined.values;
  }

  private columnOf(metric: string, rate: boolean): string {
    const { metrics } = this.definition;
    if (!Object.hasOwn(metrics, metric)) throw new Error(unknownName('metric', metric, Object.keys(metrics)));
    if (isRate(metric) === rate) return columnName(this.name, metric);
    throw new Error(`"count" is for metrics whose names end in _per_s, and "gauge" for the others. This is ${metric}.`);
  }

  private emit(event: string, given: Record<string, string | number> = {}, trace?: number): void {
    const { events } = this.definition;
    const declared = Object.hasOwn(events, event) ? events[event] : undefined;
    if (!declared) throw new Error(unknownName('event', event, Object.keys(events)));
    const params = Object.entries(declared.params).map(([param, type]) => {
      const value = given[param];
      if (type === 'string' && typeof value === 'string') return [param, value];
      // A line is read back, and a number with an exponent would not be.
      if (type === 'number' && typeof value === 'number' && Math.abs(value) < 1e21)
        return [param, Number(value.toFixed(3))];
      throw new Error(`${event} needs a ${type} as ${param}, and was given ${value}.`);
    });
    this.process.emit(fullName(this.name, event), Object.fromEntries(params), trace);
  }

  private guarded<Result>(run: () => Result): Result {
    try {
      return run();
    } catch (error) {
      const message = error instanceof Error ? error.message : error;
      throw new InputError(`The subsystem "${this.name}" failed in ${this.process.component}: ${message}`);
    }
  }
}

function checkedConduct(conduct: Conduct): Conduct {
  const kindOf = (value: unknown) => Object.prototype.toString.call(value).slice('[object '.length, -1);
  const KINDS: Record<string, string> = { serve: 'GeneratorFunction', tick: 'Function' };
  if (kindOf(conduct) === 'Object' && Object.entries(conduct).every(([key, value]) => kindOf(value) === KINDS[key]))
    return conduct;
  throw new Error('start must return { *serve(request) { … }, tick() { … } }, or one of the two, and nothing async.');
}

function checkedStep(step: IteratorResult<Delay, unknown>, delays: Delays): IteratorResult<Delay, Refusal | undefined> {
  if (!step.done) {
    if (step.value?.kind === 'wait' || step.value?.kind === 'cpu') return step;
    throw new Error(NEEDS_YIELD);
  }
  if (delays.unbegun > 0) throw new Error(NEEDS_YIELD);
  const value = REFUSALS.find((refusal) => refusal === step.value);
  if (value || step.value == null) return { done: true, value };
  throw new Error(`serve returned an ${unknownName('failure', `${step.value}`, REFUSALS)}`);
}
