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
  readonly changes = new Map<string, { component: string; rolled: boolean; inForce: boolean }>();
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
    return new Set(
      [...this.changes].flatMap(([id, { component, inForce }]) => (component === name && inForce ? id : [])),
    );
  }

  /** What is set on an entity as a whole, under any of its names. */
  on(...names: string[]): Settings {
    return this.combine(
      this.layers.filter(({ at, change }) => at.some((name) => names.includes(name)) && this.holds(change)),
    );
  }

  onPod(pod: Pod): Settings {
    const { component, slot } = pod;
    const own = this.layers.filter(({ id, at, change, processesOf }) => {
      if (!at.includes(component) && !at.includes(`${component}-${slot}`)) return false;
      if (processesOf === component && !pod.marks.has(id)) return false;
      const made = change === null ? undefined : this.changes.get(change);
      return made?.rolled && made.component === component ? pod.template.has(change ?? '') : this.holds(change);
    });
    return this.combine(pod.node?.lost ? [...own, UNREACHABLE] : own);
  }

  private holds(change: string | null): boolean {
    return change === null || this.changes.get(change)?.inForce === true;
  }

  private combine(layers: (Layer & { id: number })[]): Settings {
    const name = layers.map(({ id }) => id).join();
    const settings = this.combined.get(name) ?? settingsUnder(layers);
    this.combined.set(name, settings);
    return settings;
  }
}
