import { isHealthy, type Settings, type SettingsPatch, settingsOf } from './settings.js';

/**
 * Who made a layer. A source's later step takes the place of its earlier one on the same setting and scope, as when a
 * fault grows worse. All other layers combine.
 */
export interface Author {
  source: string;
  step: number;
  /** Its settings take the place of everyone else's, earlier or later, as when an operator sets a value. */
  final?: boolean;
}

export interface Layer extends Author {
  patch: SettingsPatch;
}

function scopeOf(value: unknown): string {
  const { peer, from, operation } = Object(value);
  return JSON.stringify([peer ?? null, from ?? null, operation ?? null]);
}

/** Writing a setting's healthy value lifts the same source's earlier layers on it, and nobody else's. */
function overrides(later: Layer, earlier: Layer, name: string): boolean {
  if (later.final) return name in later.patch;
  if (later.source !== earlier.source || !(name in later.patch)) return false;
  const [value, before] = [later, earlier].map(({ patch }) => patch[name as keyof SettingsPatch]);
  return isHealthy(name, value) || (later.step > earlier.step && scopeOf(value) === scopeOf(before));
}

/** What is in force under these layers, oldest first. */
export function settingsUnder(laid: readonly Layer[]): Settings {
  const layers = laid.toSorted((a, b) => Number(a.final ?? false) - Number(b.final ?? false));
  const patches = layers.map((layer, place) => {
    const later = layers.slice(place + 1);
    const kept = Object.entries(layer.patch).filter(([name]) => !later.some((other) => overrides(other, layer, name)));
    return Object.fromEntries(kept) as SettingsPatch;
  });
  return settingsOf(...patches);
}
