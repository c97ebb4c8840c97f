import { readdirSync, statSync } from 'node:fs';
import { extname, join, parse, resolve } from 'node:path';
import { digestOf, sha256 } from '../contract/digest.js';
import { InputError, unknownName } from '../contract/errors.js';
import { type Fault, faultSchema } from '../contract/fault.js';
import { isFolder } from '../contract/folders.js';
import type { Catalog } from '../contract/generation.js';
import { readBytes } from '../contract/json-files.js';
import { packagePath } from '../contract/package.js';
import type { Condition } from '../contract/signature.js';
import { readSystem } from '../contract/system-file.js';
import { type KeyPath, YamlFile } from '../contract/yaml-file.js';
import { loadMechanism, mechanismNames } from './load-mechanisms.js';

/** JSON is YAML too. */
const YAML = ['.yaml', '.yml', '.json'];
const MODULES = ['.js', '.mjs', '.ts', '.mts'];
const FOLDERS = ['faults', 'systems', 'mechanisms', 'specs'];

/** The built-in catalog's folder, then the user's. */
export function catalogDirs(dir: string | undefined): string[] {
  return dir === undefined ? [packagePath('catalogs')] : [packagePath('catalogs'), dir];
}

export function filesIn(dir: string, extensions = YAML): string[] {
  const names = isFolder(dir) ? readdirSync(dir).sort() : [];
  // Notepad adds the ending, and Windows hides it. The file would be passed over in silence.
  const misnamed = names.find((name) => extensions.some((ending) => name.toLowerCase().endsWith(`${ending}.txt`)));
  if (misnamed) throw new InputError(`${join(dir, misnamed)}: take ".txt" off the name, or move the file elsewhere.`);
  return names
    .filter((name) => !name.startsWith('.') && extensions.includes(extname(name).toLowerCase()))
    .map((name) => join(dir, name));
}

/** Reads the built-in systems and faults, and adds those of a user's folder. */
export async function loadCatalog(dir?: string): Promise<Catalog> {
  if (dir !== undefined && statSync(dir, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`${dir} is a file. Give the catalog's folder, which holds ${FOLDERS.join('/, ')}/.`);
  if (dir !== undefined && !FOLDERS.some((folder) => isFolder(join(dir, folder)))) {
    throw new InputError(
      `${dir}: a catalog is a folder with ${FOLDERS.join('/, ')}/ in it. Make one with "faultbed init ${dir}".`,
    );
  }
  const catalog: Catalog = { systems: {}, faults: [], mechanisms: {} };
  for (const path of dir === undefined ? [] : filesIn(join(dir, 'mechanisms'), MODULES)) {
    const { name } = parse(path);
    if (mechanismNames(catalog).includes(name))
      throw new InputError(`${path}: there is already a mechanism "${name}". Rename the file.`);
    catalog.mechanisms[name] = { path: resolve(path), sha256: sha256(readBytes(path)) };
  }
  for (const root of catalogDirs(dir)) {
    for (const path of filesIn(join(root, 'systems'))) {
      const system = readSystem(path);
      if (Object.hasOwn(catalog.systems, system.id))
        throw new YamlFile(path).error(['id'], `there is already a system "${system.id}".`);
      catalog.systems[system.id] = system;
    }
    for (const path of filesIn(join(root, 'faults'))) catalog.faults.push(await readFault(path, catalog));
  }
  catalog.faults.sort((a, b) => (a.id < b.id ? -1 : 1));
  return catalog;
}

async function readFault(path: string, catalog: Catalog): Promise<Fault> {
  const file = new YamlFile(path);
  const fault = file.parse(faultSchema);
  if (catalog.faults.some(({ id }) => id === fault.id))
    throw file.error(['id'], `there is already a fault "${fault.id}".`);
  const names = mechanismNames(catalog);
  if (!names.includes(fault.mechanism))
    throw file.error(['mechanism'], unknownName('mechanism', fault.mechanism, names));
  const { params } = await loadMechanism(catalog, fault.mechanism);
  for (const [name, range] of Object.entries(fault.params)) {
    const bounds = params[name];
    if (!bounds)
      throw file.error(['params', name], unknownName(`parameter of ${fault.mechanism}`, name, Object.keys(params)));
    if (range.some((value) => value < bounds.min || value > bounds.max)) {
      throw file.error(
        ['params', name],
        `${name} must be from ${bounds.min} to ${bounds.max}, and is [${range.join(', ')}].`,
      );
    }
  }
  const missing = Object.keys(params).find((name) => !fault.params[name]);
  if (missing)
    throw file.error(['params'], `${fault.mechanism} needs a range for "${missing}", as [mildest, harshest].`);
  checkShares(fault, file);
  return fault;
}

function shareMeasuredBy(condition: Condition): string | undefined {
  if ('calls' in condition) return condition.measure.endsWith('_share') ? condition.measure : undefined;
  return 'metric' in condition && !condition.per && condition.metric.endsWith('_ratio') ? condition.metric : undefined;
}

/** A share written as a percentage would make its condition hold always, or never. */
function checkShares({ preconditions, signature }: Fault, file: YamlFile): void {
  const check = (conditions: Condition[], at: KeyPath) =>
    conditions.forEach((condition, i) => {
      const share = shareMeasuredBy(condition);
      if (!share || 'change' in condition) return;
      for (const test of ['above', 'below', 'rises_by', 'falls_by'] as const) {
        const value = condition[test] ?? 0;
        if (value <= 1) continue;
        throw file.error([...at, i, test], `${share} is from 0 to 1, and ${test} is ${value}. For 5%, write 0.05.`);
      }
    });
  check(preconditions, ['preconditions']);
  signature.forEach(({ all, none }, i) => {
    check(all, ['signature', i, 'all']);
    check(none, ['signature', i, 'none']);
  });
}

/** Covers everything in a catalog that can change a case, and not where its files lie. */
export function catalogDigest({ systems, faults, mechanisms }: Catalog): string {
  return digestOf({
    systems,
    faults,
    mechanisms: Object.entries(mechanisms).map(([name, { sha256 }]) => [name, sha256]),
  });
}

export function faultOf({ faults }: Catalog, id: string): Fault {
  const fault = faults.find((known) => known.id === id);
  if (!fault)
    throw new InputError(
      unknownName(
        'fault',
        id,
        faults.map((known) => known.id),
      ),
    );
  return fault;
}

export function systemOf({ systems }: Catalog, id: string): Catalog['systems'][string] {
  const system = Object.hasOwn(systems, id) ? systems[id] : undefined;
  if (!system) throw new InputError(unknownName('system', id, Object.keys(systems)));
  return system;
}
