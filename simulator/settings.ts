import { z } from 'zod';
import { isAddedSetting } from './added/additions.js';
import type { Setting, SettingsOf } from './subsystem.js';
import { WHOLE, type Whole } from './subsystems/index.js';

type Name = keyof Whole['settings'];

const SETTINGS = Object.entries(WHOLE.settings) as [Name, Setting][];

/** One layer of changes to an instance. */
export const settingsSchema = z.strictObject(
  Object.fromEntries(SETTINGS.map(([name, { schema }]) => [name, schema])) as {
    [Each in Name]: Whole['settings'][Each]['schema'];
  },
);
/** A catalog's own settings are named `<subsystem>.<setting>`, and null is their healthy value. */
export type SettingsPatch = z.input<typeof settingsSchema> & { [added: `${string}.${string}`]: number | null };

/** What is in force on an instance once its layers are combined. It is plain data. */
export type Settings = SettingsOf<Whole> & {
  /** The layers on each of a catalog's own settings, which its subsystem combines. */
  readonly added?: Record<string, number[]>;
};

const UNTOUCHED = settingsSchema.parse({});

export const isHealthy = (name: string, value: unknown) =>
  value === undefined || value === (isAddedSetting(name) ? null : UNTOUCHED[name as Name]);

/** Combines layers, oldest first, each setting by its own rule. */
export function settingsOf(...patches: SettingsPatch[]): Settings {
  const added: Record<string, number[]> = {};
  const layers = patches.map((patch) => {
    const entries = Object.entries(patch);
    for (const [name, value] of entries)
      if (isAddedSetting(name) && typeof value === 'number') added[name] = [...(added[name] ?? []), value];
    return settingsSchema.parse(Object.fromEntries(entries.filter(([name]) => !isAddedSetting(name))));
  });
  const inForce = SETTINGS.map(([name, { combine }]) => [
    name,
    combine(layers.map((layer) => layer[name]).filter((value) => !isHealthy(name, value)) as object[]),
  ]);
  return Object.fromEntries(Object.keys(added).length > 0 ? [...inForce, ['added', added]] : inForce);
}

export const HEALTHY = settingsOf();
