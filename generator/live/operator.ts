import { deploymentOf } from '../../contract/layout.js';
import type { Step } from '../../contract/live/actions.js';
import { RETRY_S } from '../../contract/live/clock.js';
import { componentOf, limitPerCore, splitEndpoint } from '../../contract/system.js';
import type { InjectionEntry } from '../../faults/injection.js';
import type { Undo } from '../../faults/mechanism.js';
import { fallbacksOf } from '../../faults/misses.js';
import type { Switchboard } from '../../faults/switchboard.js';
import type { Action } from '../../simulator/platform/actions.js';
import { usualCeiling } from '../../simulator/platform/autoscaler.js';
import type { Script } from '../../simulator/play.js';
import type { SettingsPatch } from '../../simulator/settings.js';
import type { Scenario } from '../scenarios/scenario.js';
import { ChangeDesk } from './change-desk.js';
import { after, lasting } from './timed.js';

const ABORT_S = 2;
const LOADING_S = 10;
/** The share of its CPU that a store gives to filling a cache. */
const LOADING_SHARE = 0.3;
/** Any component may have this many pods, however low its usual ceiling. */
const LEAST_BOUND = 6;

function* order(action: Action): Script {
  yield { kind: 'act', action };
}

/** Takes actions through the platform, on either runtime. A remedy's and an agent's go the same way. */
export class Operator {
  readonly changes: ChangeDesk;
  /** What stays in force until it is replaced or restored. */
  private held: { step: Step; undo: Undo }[] = [];
  private laid = 0;

  constructor(
    private readonly scenario: Scenario,
    private readonly board: Switchboard,
    journal: readonly InjectionEntry[],
  ) {
    this.changes = new ChangeDesk(scenario, board, journal);
  }

  /** Whether it is shedding load, or holds more pods than a component's usual ceiling. */
  get isStraining(): boolean {
    const { system } = this.scenario;
    const boundOf = (name: string) =>
      Math.max(LEAST_BOUND, usualCeiling(componentOf(system, name), deploymentOf(system, name)));
    return this.held.some(
      ({ step: { do: name, target = '', value } }) =>
        (name === 'shed-load' && Number(value) > 0) || (name === 'scale' && Number(value) > boundOf(target)),
    );
  }

  *play(steps: readonly Step[], fromUs: number): Script {
    for (const step of steps) {
      yield { kind: 'sleep', untilUs: fromUs + 1e6 * step.at_s };
      yield* this.take(step);
    }
  }

  *take(step: Step): Script {
    const { target = '', key = '', value = 0, at_s } = step;
    const number = Number(value);
    const timeUs = this.scenario.timeline.reportedUs + 1e6 * at_s;
    switch (step.do) {
      case 'roll-back':
        return yield* this.changes.rollBack(target, timeUs);
      case 'canary':
        return yield* this.changes.canary(target);
      case 'set':
        return yield* this.changes.set(target, key, value, timeUs);
      case 'restart':
      case 'fail-over':
        return yield* order({ do: step.do, component: target });
      case 'drain':
        return yield* order({ do: step.do, node: target });
      case 'move-traffic':
        return yield* order({ do: step.do, zone: target });
      case 'scale':
        return yield* this.hold(step, { heldReplicas: number });
      case 'suspend-job':
        return yield* this.hold(step, { jobSuspended: true });
      case 'limit-client':
        return yield* this.hold(step, { mostRunsPerS: number / componentOf(this.scenario.system, target).replicas });
      case 'shed-load':
        return yield* this.hold(step, { shedShare: number });
      case 'skip-messages':
        return yield* this.hold(step, { deadLetters: true });
      case 'end-job':
        return yield* lasting(RETRY_S, this.lay(target, { jobEnded: true }));
      case 'skip-backlog':
        return yield* lasting(number, this.lay(target, { backlogSkipped: true }));
      case 'end-query':
        yield* lasting(ABORT_S, this.lay(target, { shedShare: 1 }));
        return yield* lasting(RETRY_S, this.lay(target, { lockHoldMs: 0, longRead: null }, true));
      case 'warm-cache':
        return yield* this.warm(target, number);
      case 'restore':
        yield* this.release((held) => held.target === target);
        return yield* order({ do: 'reopen', place: target });
    }
  }

  private lay(at: string, patch: SettingsPatch, final = false): Script<Undo> {
    return this.board.set([at], patch, { source: `action ${this.laid++}`, step: 0, final });
  }

  private *hold(step: Step, patch: SettingsPatch): Script {
    yield* this.release((held) => held.target === step.target && held.do === step.do);
    this.held.push({ step, undo: yield* this.lay(step.target ?? '', patch) });
  }

  private *release(matches: (step: Step) => boolean): Script {
    for (const { step, undo } of this.held) if (matches(step)) yield* undo();
    this.held = this.held.filter(({ step }) => !matches(step));
  }

  private *warm(cache: string, forS: number): Script {
    const { system } = this.scenario;
    yield* lasting(LOADING_S + forS, after(LOADING_S, this.lay(cache, { cacheWarmed: true })));
    for (const store of new Set([...fallbacksOf(system, cache)].map((call) => splitEndpoint(call)[0]))) {
      const cores = LOADING_SHARE * limitPerCore(componentOf(system, store));
      yield* lasting(LOADING_S + forS, this.lay(store, { batch: { cores, memoryMb: 0, diskRatio: 0 } }));
    }
  }
}
