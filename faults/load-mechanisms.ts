import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { InputError } from '../contract/errors.js';
import type { Fault } from '../contract/fault.js';
import type { Catalog } from '../contract/generation.js';
import { packagePath } from '../contract/package.js';
import { importPinned } from './import-pinned.js';
import type { Mechanism } from './mechanism.js';

const CLASSIC = packagePath('dist', 'faults', 'mechanisms');
const LATER = join(CLASSIC, 'platform');

const shape = z.object({
  params: z.record(z.string(), z.object({ min: z.number(), max: z.number() })),
  enforcedBy: z.enum(['engine', 'service']).optional(),
  apply: z.custom((value) => Object.prototype.toString.call(value) === '[object GeneratorFunction]'),
});

/** A mechanism's name is its file's. */
const namesIn = (dir: string) =>
  readdirSync(dir).flatMap((file) => (file.endsWith('.js') ? basename(file, '.js') : []));

/** A user's mechanism can take the name of any other. */
export const isClassicMechanism = (name: string) => namesIn(CLASSIC).includes(name);

export function mechanismNames(catalog: Pick<Catalog, 'mechanisms'>): string[] {
  return [...new Set([...namesIn(CLASSIC), ...namesIn(LATER), ...Object.keys(catalog.mechanisms)])];
}

export async function loadMechanism(catalog: Pick<Catalog, 'mechanisms'>, name: string): Promise<Mechanism> {
  const own = catalog.mechanisms[name];
  if (!own)
    return (await import(pathToFileURL(join(isClassicMechanism(name) ? CLASSIC : LATER, `${basename(name)}.js`)).href))
      .default;
  const mechanism = await importPinned(own, 'mechanism');
  if (!shape.safeParse(mechanism).success) {
    throw new InputError(
      `${own.path}: the default export must be { params: { name: { min, max } }, *apply(target, params, level) { … } }.`,
    );
  }
  return mechanism as Mechanism;
}

/** By the ids of these faults. */
export async function mechanismsOf(
  catalog: Pick<Catalog, 'mechanisms'>,
  faults: readonly Fault[],
): Promise<Map<string, Mechanism>> {
  const mechanisms = new Map<string, Mechanism>();
  for (const { id, mechanism } of faults) mechanisms.set(id, await loadMechanism(catalog, mechanism));
  return mechanisms;
}
