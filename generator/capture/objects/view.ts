import { deploymentOf, isStore } from '../../../contract/layout.js';
import { settingIn } from '../../../contract/live/settable.js';
import { COMPONENT_LABEL } from '../../../contract/objects.js';
import type { Deployment } from '../../../contract/platform.js';
import { type Component, componentOf } from '../../../contract/system.js';
import type { PodState, SetState } from '../../../simulator/platform/states.js';
import type { ChangeEvent } from '../../scenarios/scenario.js';
import { KEYS } from '../../scenarios/setting-keys.js';
import type { World } from '../world/world.js';

/** A pod's state, with when each part of it came about. */
export interface PodView extends PodState {
  createdUs: number;
  startedUs: number;
  /** When the process before this one started. */
  lastStartedUs: number;
  readySinceUs: number;
  stoppedUs: number | null;
}

/** The pods of one revision of a component, or of one run of a job. */
export interface Generation {
  name: string;
  revision: number;
  changes: ReadonlySet<string>;
  createdUs: number;
  endedUs: number | null;
}

/** A pod is named for the replica set or the job that made it. */
export const parentOf = (pod: string) => pod.slice(0, pod.lastIndexOf('-'));

/** How one component stands, as its history is gone through. */
export class ComponentView {
  readonly spec: Component;
  readonly policy: Deployment;
  readonly pods = new Map<string, PodView>();
  readonly generations = new Map<string, Generation>();
  /** Those made so far. */
  readonly changes: ChangeEvent[] = [];

  constructor(
    readonly world: World,
    public set: SetState,
    /** A label that another component's pods may have too. */
    readonly group: string,
  ) {
    this.spec = componentOf(world.scenario.system, set.component);
    this.policy = deploymentOf(world.scenario.system, set.component);
  }

  get component(): string {
    return this.set.component;
  }

  get labels(): Record<string, string> {
    return { [COMPONENT_LABEL]: this.component };
  }

  /** A key's value after some of the changes, or after all so far. */
  setting(key: string, made?: ReadonlySet<string>): string {
    const usual = () => KEYS[key]?.usual({ system: this.world.scenario.system, component: this.component });
    return this.settings(made).get(key) ?? `${usual()}`;
  }

  /** The keys that changes have set. */
  settings(made?: ReadonlySet<string>): Map<string, string> {
    const entries = this.changes.flatMap(({ id = '', diff = [] }) => (made?.has(id) === false ? [] : diff));
    return new Map(entries.flatMap((entry) => settingIn(entry) ?? []).map(({ key, to }) => [key, to]));
  }

  see(state: PodState): void {
    const { name, timeUs, revision, changes } = state;
    const was = this.pods.get(name);
    const sinceUs = timeUs === 0 ? -1e6 * this.world.ageS(this.component) : timeUs;
    const began = state.phase === 'running' && (was?.phase !== 'running' || state.restarts > was.restarts);
    if (state.phase === 'gone') this.pods.delete(name);
    else
      this.pods.set(name, {
        ...state,
        createdUs: was?.createdUs ?? sinceUs,
        startedUs: began ? state.startedAtUs || sinceUs : (was?.startedUs ?? sinceUs),
        lastStartedUs: state.exit === was?.exit ? was.lastStartedUs : (was?.startedUs ?? sinceUs),
        readySinceUs: state.ready === was?.ready ? was.readySinceUs : sinceUs,
        stoppedUs: was?.stoppedUs ?? (state.goneAtUs === null ? null : timeUs),
      });
    if (isStore(this.spec.kind)) return;
    const parent = parentOf(name);
    const generation = this.generations.get(parent) ?? { name: parent, revision, changes, createdUs: sinceUs };
    this.generations.set(parent, { ...generation, endedUs: this.podsOf(parent).length > 0 ? null : timeUs });
  }

  podsOf(parent: string): PodView[] {
    return [...this.pods.values()].filter(({ name }) => parentOf(name) === parent);
  }
}
