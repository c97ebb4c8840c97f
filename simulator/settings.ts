import { z } from 'zod';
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
export type SettingsPatch = z.input<typeof settingsSchema>;

/** What is in force on an instance once its layers are combined. It is plain data. */
export type Settings = SettingsOf<Whole>;

const UNTOUCHED = settingsSchema.parse({});

export const isHealthy = (name: string, value: unknown) => value === undefined || value === UNTOUCHED[name as Name];

/** Combines layers, oldest first, each setting by its own rule. */
export function settingsOf(...patches: SettingsPatch[]): Settings {
  const layers = patches.map((patch) => settingsSchema.parse(patch));
  const inForce = SETTINGS.map(([name, { combine }]) => [
    name,
    combine(layers.map((layer) => layer[name]).filter((value) => !isHealthy(name, value)) as object[]),
  ]);
  return Object.fromEntries(inForce);
}

export const HEALTHY = settingsOf();
