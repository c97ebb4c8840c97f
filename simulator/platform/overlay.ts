import { type Layer, settingsUnder } from '../layers.js';
import { HEALTHY, type Settings } from '../settings.js';
import type { HeldLayer } from './actions.js';
import type { Pod } from './pod.js';

/** A lost node's processes do nothing that anyone can see. */
const UNREACHABLE: Layer & { id: number } = { id: -1, source: '', step: 0, patch: { frozen: true } };

/** The layers on a platform, and the changes that are in force. Together they say what is set on each entity. */
export class Overlay {
  private layers: HeldLayer[] = [];
  /** Each change that has been made. One that is rolled out is in force pod by pod. */
  readonly changes = new Map<string, { component: string; rolled: boolean }>();
  /** By the ids of their layers. */
  private readonly combined = new Map<string, Settings>([['', HEALTHY]]);

  lay(layer: HeldLayer): void {
    this.layers.push(layer);
  }

  lift(id: number): void {
    this.layers = this.layers.filter((layer) => layer.id !== id);
  }

  /** The changes that a component's new pods are made with. */
  templateOf(name: string): Set<string> {
    return new Set([...this.changes].flatMap(([id, { component }]) => (component === name ? id : [])));
  }

  /** What is set on an entity as a whole, under any of its names. */
  on(...names: string[]): Settings {
    return this.combine(this.inForce(names, ({ change }) => change === null || this.changes.has(change)));
  }

  onPod(pod: Pod): Settings {
    const { component, slot } = pod;
    const own = this.inForce([component, `${component}-${slot}`], ({ source, change, processesOf }) => {
      if (processesOf === component && !pod.marks.has(source)) return false;
      if (change === null) return true;
      const made = this.changes.get(change);
      return made?.rolled && made.component === component ? pod.template.has(change) : made !== undefined;
    });
    return this.combine(pod.node?.lost ? [...own, UNREACHABLE] : own);
  }

  /** A layer that is suspended suspends no other, so a later change can take the place of a rollback. */
  private inForce(names: string[], holds: (layer: HeldLayer) => boolean): HeldLayer[] {
    const suspended = new Set<string | null | undefined>();
    const stands = (layer: HeldLayer) => !suspended.has(layer.change) && !suspended.has(layer.tag) && holds(layer);
    for (const layer of this.layers.toReversed()) {
      const { suspends } = layer;
      if (!suspends || (suspends.replica && !names.includes(suspends.replica)) || !stands(layer)) continue;
      for (const name of suspends.names) suspended.add(name);
    }
    return this.layers.filter((layer) => layer.at.some((name) => names.includes(name)) && stands(layer));
  }

  private combine(layers: (Layer & { id: number })[]): Settings {
    const name = layers.map(({ id }) => id).join();
    const settings = this.combined.get(name) ?? settingsUnder(layers);
    this.combined.set(name, settings);
    return settings;
  }
}
