import { z } from 'zod';
import { InputError } from '../contract/errors.js';
import type { Script } from '../simulator/play.js';
import { isHealthy, type SettingsPatch, settingsOf, settingsSchema } from '../simulator/settings.js';
import type { Undo } from './mechanism.js';

/**
 * Who made a layer. A source's later step takes the place of its earlier one on the same setting and scope, as when a
 * fault grows worse. All other layers combine.
 */
export interface Author {
  source: string;
  step: number;
}

interface Layer extends Author {
  patch: SettingsPatch;
}

function scopeOf(value: unknown): string {
  const { peer, from, operation } = Object(value);
  return JSON.stringify([peer ?? null, from ?? null, operation ?? null]);
}

/** Writing a setting's healthy value lifts the same source's earlier layers on it, and nobody else's. */
function overrides(later: Layer, earlier: Layer, name: string): boolean {
  if (later.source !== earlier.source || !(name in later.patch)) return false;
  const [value, before] = [later, earlier].map(({ patch }) => patch[name as keyof SettingsPatch]);
  return isHealthy(name, value) || (later.step > earlier.step && scopeOf(value) === scopeOf(before));
}

function inForce(layers: Layer[]): SettingsPatch[] {
  return layers.map((layer, place) => {
    const later = layers.slice(place + 1);
    const kept = Object.entries(layer.patch).filter(([name]) => !later.some((other) => overrides(other, layer, name)));
    return Object.fromEntries(kept);
  });
}

/** Keeps each instance's settings as layers, so that taking one change away leaves the others in force. */
export class Switchboard {
  private readonly layers = new Map<string, Layer[]>();

  *set(instances: readonly string[], patch: SettingsPatch, author: Author = { source: '', step: 0 }): Script<Undo> {
    const checked = settingsSchema.safeParse(patch);
    if (!checked.success)
      throw new InputError(`A mechanism set ${JSON.stringify(patch)}:\n${z.prettifyError(checked.error)}`);
    const layer = { ...author, patch: { ...patch } };
    yield* this.update(instances, (layers) => [...layers, layer]);
    return () => this.update(instances, (layers) => layers.filter((other) => other !== layer));
  }

  private *update(instances: readonly string[], change: (layers: Layer[]) => Layer[]): Script {
    for (const instance of new Set(instances)) {
      const layers = change(this.layers.get(instance) ?? []);
      this.layers.set(instance, layers);
      yield { kind: 'configure', instance, settings: settingsOf(...inForce(layers)) };
    }
  }
}
