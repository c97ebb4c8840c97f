import { runsOutside } from '../../contract/layout.js';
import type { Controller } from './controller.js';
import type { Pod } from './pod.js';
import type { ReplicaSet } from './replica-set.js';
import type { PlatformState, PodState } from './states.js';

function differs(was: PlatformState, now: PlatformState): boolean {
  for (const key in now) if (key !== 'timeUs' && Reflect.get(was, key) !== Reflect.get(now, key)) return true;
  return false;
}

function phaseOf({ driver, started }: Pod): PodState['phase'] {
  if (!driver) return 'pending';
  return driver.lifecycle.up ? 'running' : started ? 'down' : 'starting';
}

/** Records each new state of the platform's pods, components and nodes. */
export class Chronicle {
  private readonly latest = new Map<object, PlatformState>();
  private pods = new Set<Pod>();

  constructor(
    private readonly controller: Controller,
    private readonly states: PlatformState[],
  ) {}

  look(timeUs: number): void {
    const sets = [...this.controller.sets.values()].filter(({ spec }) => !runsOutside(spec.kind));
    const pods = new Set(sets.flatMap((set) => set.pods));
    // A store's next pod has the same name, so the last one goes first.
    for (const pod of this.pods) {
      if (pods.has(pod)) continue;
      this.states.push({ ...this.podState(pod, timeUs), phase: 'gone', ready: false });
      this.latest.delete(pod);
    }
    this.pods = pods;
    for (const node of this.controller.nodes) {
      const { name: component, ready, pressed, drained } = node;
      this.note(node, { of: 'node', timeUs, component, ready, pressed, drained });
    }
    for (const set of sets) this.note(set, this.setState(set, timeUs));
    for (const pod of pods) this.note(pod, this.podState(pod, timeUs));
  }

  private note(part: object, now: PlatformState): void {
    const was = this.latest.get(part);
    if (was && !differs(was, now)) return;
    this.latest.set(part, now);
    this.states.push(now);
  }

  private setState({ component, wanted, revision, settings }: ReplicaSet, timeUs: number): PlatformState {
    const { floor = wanted, ceiling = wanted, calledFor = wanted } = this.controller.scalers.get(component) ?? {};
    const alsoSelects = settings.alsoSelects[0]?.component ?? null;
    return { of: 'set', timeUs, component, wanted, revision, floor, ceiling, calledFor, alsoSelects };
  }

  private podState(pod: Pod, timeUs: number): PodState {
    const { component, name, slot, revision, template, ready, goneAtUs, exit } = pod;
    const scraper = pod.driver?.lifecycle.scraper;
    return {
      of: 'pod',
      timeUs,
      component,
      name,
      slot,
      revision,
      changes: template,
      node: pod.node?.name ?? null,
      phase: phaseOf(pod),
      ready,
      goneAtUs,
      startedAtUs: scraper?.startedAtUs ?? 0,
      restarts: scraper?.restarts ?? 0,
      sidecarRestarts: scraper?.sidecar.restarts ?? 0,
      exit,
      primary: this.controller.databases.get(component)?.primarySlot === pod.slot,
    };
  }
}
