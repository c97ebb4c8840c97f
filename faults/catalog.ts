import { statSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { digestOf, sha256 } from '../contract/digest.js';
import { equip } from '../contract/equip.js';
import { InputError, unknownName } from '../contract/errors.js';
import { CLASSIC, type Fault, faultSchema, slug } from '../contract/fault.js';
import { isFolder } from '../contract/folders.js';
import type { Catalog, PinnedModule } from '../contract/generation.js';
import { readBytes } from '../contract/json-files.js';
import { packagePath } from '../contract/package.js';
import { shellWord } from '../contract/shell-word.js';
import type { Spec } from '../contract/spec.js';
import { componentOf, type System } from '../contract/system.js';
import { checkSystem, readSystem } from '../contract/system-file.js';
import { YamlFile } from '../contract/yaml-file.js';
import { PLATFORM_VERSION, SIMULATOR_VERSION } from '../simulator/version.js';
import { filesIn } from './catalog-files.js';
import { checkConditions } from './check-conditions.js';
import { checkKeys } from './check-keys.js';
import { isClassicMechanism, loadMechanism, mechanismNames } from './load-mechanisms.js';
import { readStacks, stacksWith } from './load-stacks.js';
import { additionsOf, loadSubsystems, subsystemDigests } from './load-subsystems.js';

const MODULES = ['.js', '.mjs', '.ts', '.mts'];
const FOLDERS = ['faults', 'systems', 'mechanisms', 'subsystems', 'stacks', 'specs'];

/** The built-in catalog's folder, then the user's. */
export function catalogDirs(dir: string | undefined): string[] {
  return dir === undefined ? [packagePath('catalogs')] : [packagePath('catalogs'), dir];
}

/** Puts "shop" before "shop-platform", which may extend it. */
const byStem = (a: string, b: string) => (parse(a).name < parse(b).name ? -1 : 1);

const pinned = (path: string): PinnedModule => ({ path: resolve(path), sha256: sha256(readBytes(path)) });

/** Reads the built-in systems and faults, and adds those of a user's folder. */
export async function loadCatalog(dir?: string): Promise<Catalog> {
  if (dir !== undefined && statSync(dir, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`${dir} is a file. Give the catalog's folder, which holds ${FOLDERS.join('/, ')}/.`);
  if (dir !== undefined && !FOLDERS.some((folder) => isFolder(join(dir, folder)))) {
    throw new InputError(
      `${dir}: a catalog is a folder with ${FOLDERS.join('/, ')}/ in it. Make one with "faultbed init ${shellWord(dir)}".`,
    );
  }
  const catalog: Catalog = { systems: {}, faults: [], mechanisms: {} };
  for (const path of dir === undefined ? [] : filesIn(join(dir, 'mechanisms'), MODULES)) {
    const { name } = parse(path);
    if (isClassicMechanism(name) || Object.hasOwn(catalog.mechanisms, name))
      throw new InputError(`${path}: there is already a mechanism "${name}". Rename the file.`);
    catalog.mechanisms[name] = pinned(path);
  }
  for (const path of dir === undefined ? [] : filesIn(join(dir, 'subsystems'), MODULES)) {
    const { name } = parse(path);
    if (!/^[a-z]/.test(name) || !slug.safeParse(name).success)
      throw new InputError(`${path}: a subsystem's name is its file's, so use lower-case words joined by "-".`);
    if (Object.hasOwn(catalog.subsystems ?? {}, name))
      throw new InputError(`${path}: there is already a subsystem "${name}". Rename the file.`);
    catalog.subsystems = { ...catalog.subsystems, [name]: pinned(path) };
  }
  await loadSubsystems(catalog);
  if (dir !== undefined && filesIn(join(dir, 'stacks')).length > 0)
    catalog.stacks = readStacks(join(dir, 'stacks'), stacksWith());
  for (const root of catalogDirs(dir)) {
    // What was bundled after the first release gives way, since a user may have had its name first.
    const yielding = Object.values(catalog.systems).filter(({ platform }) => platform);
    for (const path of filesIn(join(root, 'systems')).sort(byStem)) {
      const system = readSystem(path, catalog.systems);
      if (Object.values(catalog.systems).some((known) => known.id === system.id && !yielding.includes(known)))
        throw new YamlFile(path).error(['id'], `there is already a system "${system.id}".`);
      checkNamedStacks(system, path, catalog);
      catalog.systems[system.id] = system;
    }
    const replaceable = catalog.faults.filter(({ set }) => set !== CLASSIC);
    const files = new Map<Fault, YamlFile>();
    for (const path of filesIn(join(root, 'faults'))) {
      const file = new YamlFile(path);
      const fault = await readFault(file, catalog, replaceable);
      catalog.faults = [...catalog.faults.filter(({ id }) => id !== fault.id), fault];
      files.set(fault, file);
    }
    const ids = catalog.faults.map(({ id }) => id);
    for (const [fault, file] of files) checkKeys(fault, ids, file);
  }
  catalog.faults.sort((a, b) => (a.id < b.id ? -1 : 1));
  return catalog;
}

function checkNamedStacks(system: System, path: string, catalog: Catalog): void {
  for (const [name, { stack }] of Object.entries(system.platform?.components ?? {})) {
    if (stack === undefined) continue;
    const { kind } = componentOf(system, name);
    const suited = stacksWith(catalog.stacks).flatMap(({ id, runs }) => (runs.includes(kind) ? id : []));
    if (!suited.includes(stack))
      throw new YamlFile(path).error(
        ['platform', 'components', name, 'stack'],
        unknownName(`stack for a ${kind}`, stack, suited),
      );
  }
}

async function readFault(file: YamlFile, catalog: Catalog, replaceable: Fault[]): Promise<Fault> {
  const fault = file.parse(faultSchema);
  if (catalog.faults.some((known) => known.id === fault.id && !replaceable.includes(known)))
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
  checkConditions(fault, file, additionsOf(catalog));
  return fault;
}

export function faultsOf({ fault_sets, faults = [] }: Pick<Spec, 'fault_sets' | 'faults'>, whole: Catalog): Fault[] {
  return whole.faults.filter(
    ({ id, set, also_in = [] }) =>
      set === undefined || [set, ...also_in].some((name) => fault_sets.includes(name)) || faults.includes(id),
  );
}

/** The part of a catalog that a spec knows, so that faults bundled later cannot change its cases. */
export function catalogFor(spec: Pick<Spec, 'fault_sets' | 'faults' | 'systems'>, whole: Catalog): Catalog {
  const faults = faultsOf(spec, whole);
  if (!hasPlatform(spec, whole)) return { ...whole, faults: faults.map(offPlatform) };
  const named = spec.systems.named.flatMap((id) =>
    whole.systems[id] ? [[id, onUsualPlatform(whole.systems[id])]] : [],
  );
  return { ...whole, systems: { ...whole.systems, ...Object.fromEntries(named) }, faults };
}

function onUsualPlatform(system: System): System {
  if (system.platform) return equip(system);
  checkSystem(equip(system), (_at, message) => {
    throw new InputError(`System ${system.id} cannot run on the usual platform: ${message}`);
  });
  return equip(system);
}

/** A testbed has one prompt, so either all its systems are on a platform or none is. */
export function hasPlatform({ systems }: Pick<Spec, 'systems'>, catalog: Catalog): boolean {
  return systems.platform === true || systems.named.some((id) => catalog.systems[id]?.platform);
}

/** Without what only a platform reads, so that those keys can change without changing other testbeds' catalogs. */
function offPlatform({
  also_in: _alsoIn,
  touches: _touches,
  carrier: _carrier,
  remedy: _remedy,
  leads_to: _leadsTo,
  platform_description: _description,
  dormant: _dormant,
  reaction: _reaction,
  ...fault
}: Fault): Fault {
  return fault;
}

/** Only the same version gives the same evidence for a seed. */
export const simulatorVersionFor = (spec: Pick<Spec, 'systems'>, catalog: Catalog) =>
  hasPlatform(spec, catalog) ? PLATFORM_VERSION : SIMULATOR_VERSION;

/** Covers everything in a catalog that can change a case, and not where its files lie. */
export function catalogDigest({ systems, faults, mechanisms, subsystems, stacks }: Catalog): string {
  return digestOf({
    systems,
    faults,
    mechanisms: Object.entries(mechanisms).map(([name, { sha256 }]) => [name, sha256]),
    ...(subsystems && { subsystems: subsystemDigests({ subsystems }) }),
    ...(stacks && { stacks }),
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
