import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { sha256 } from '../contract/digest.js';
import { InputError } from '../contract/errors.js';
import type { Catalog } from '../contract/generation.js';
import { readBytes } from '../contract/json-files.js';
import { packagePath } from '../contract/package.js';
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
  if (sha256(readBytes(own.path)) !== own.sha256) {
    throw new InputError(
      `${own.path}: this mechanism has changed since the catalog was read. Restore it, or generate afresh.`,
    );
  }
  const url = pathToFileURL(own.path).href;
  const loading = /\.m?ts$/.test(own.path)
    ? import('tsx/esm/api').then(({ tsImport }) => tsImport(url, import.meta.url))
    : import(`${url}?${own.sha256}`);
  const module = await loading.catch((error: Error) => {
    throw new InputError(`${own.path}: the mechanism could not be loaded: ${error.message}`);
  });
  // A .ts file outside an ES module package is compiled to CommonJS, which nests its default export.
  const mechanism = module.default?.default ?? module.default;
  if (!shape.safeParse(mechanism).success) {
    throw new InputError(
      `${own.path}: the default export must be { params: { name: { min, max } }, *apply(target, params, level) { … } }.`,
    );
  }
  return mechanism;
}
