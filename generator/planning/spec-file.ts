import { existsSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { InputError, unknownName } from '../../contract/errors.js';
import type { Catalog } from '../../contract/generation.js';
import { type Spec, specSchema } from '../../contract/spec.js';
import { NO_FAULT } from '../../contract/task.js';
import { YamlFile } from '../../contract/yaml-file.js';
import { catalogDirs, catalogFor, hasPlatform } from '../../faults/catalog.js';
import { filesIn } from '../../faults/catalog-files.js';

/** Under these keys an extending spec adds to its parent. Any other key replaces the parent's. */
const MERGED_KEYS = ['systems', 'window', 'protocol', 'stewardship'];

type Raw = Record<string, unknown>;
const isMapping = (value: unknown): value is Raw =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A rule acts after two scrapes. They must outlast a blip, and a chain of rules must reach the users within the window. */
const LEAST_DEEP_S = 480;
const DEEP_SCRAPE_S = { min: 10, max: 20 };

export interface SpecFile {
  spec: Spec;
  file: YamlFile;
}

/** The paths of a folder's specs, by name. */
function specsIn(dir: string): Map<string, string> {
  const paths = new Map<string, string>();
  for (const path of filesIn(dir)) {
    const { name } = parse(path);
    if (paths.has(name))
      throw new InputError(`${paths.get(name)} and ${path} are both the spec "${name}". Rename one.`);
    paths.set(name, path);
  }
  return paths;
}

/** Reads a spec by its name in the catalog, or by its path. */
export function readSpec(nameOrPath: string, catalog: Catalog, catalogDir?: string): SpecFile {
  const named = new Map(catalogDirs(catalogDir).flatMap((dir) => [...specsIn(join(dir, 'specs'))]));
  const locate = (reference: string, from: string) =>
    named.get(reference) ??
    (/[./\\]/.test(reference) || existsSync(resolve(from, reference))
      ? from === '.'
        ? reference
        : resolve(from, reference)
      : undefined);

  const merged = (file: YamlFile, trail: string[]): unknown => {
    const own = file.raw;
    if (!isMapping(own) || typeof own.extends !== 'string') return own;
    const path = locate(own.extends, resolve(dirname(file.path)));
    if (!path) throw file.error(['extends'], unknownName('spec', own.extends, named.keys()));
    if (trail.includes(resolve(path))) throw file.error(['extends'], `"${own.extends}" leads back to this spec.`);
    const parentFile = new YamlFile(path);
    const parent: Raw = parentFile.parse(specSchema, merged(parentFile, [...trail, resolve(path)]));
    const deep = MERGED_KEYS.flatMap((key) =>
      isMapping(parent[key]) && isMapping(own[key]) ? [[key, { ...parent[key], ...own[key] }]] : [],
    );
    return { ...parent, ...own, ...Object.fromEntries(deep) };
  };

  const path = locate(nameOrPath, '.');
  if (!path) throw new InputError(`${unknownName('spec', nameOrPath, named.keys())} Or give the path of a YAML file.`);
  const file = new YamlFile(path);
  const { extends: _parent, ...spec } = file.parse(specSchema, merged(file, [resolve(path)]));
  checkNames(spec, file, catalog);
  checkDepth(spec, file, catalog);
  return { spec, file };
}

function checkDepth(spec: Spec, file: YamlFile, catalog: Catalog): void {
  if (!spec.depth) return;
  if (!hasPlatform(spec, catalog))
    throw file.error(['depth'], 'depth needs a platform. Add "platform: true" under systems, or write "depth: false".');
  const { evidence_s, scrape_s } = spec.window;
  if (evidence_s < LEAST_DEEP_S || scrape_s < DEEP_SCRAPE_S.min || scrape_s > DEEP_SCRAPE_S.max)
    throw file.error(
      ['window'],
      `a chain needs evidence_s of at least ${LEAST_DEEP_S} and scrape_s from ${DEEP_SCRAPE_S.min} to ${DEEP_SCRAPE_S.max}, and they are ${evidence_s} and ${scrape_s}. Change them, or write "depth: false".`,
    );
}

function checkNames(spec: Spec, file: YamlFile, whole: Catalog): void {
  const { systems, faults } = catalogFor(spec, whole);
  const check = (what: string, names: string[], known: string[], at: (name: string, i: number) => PropertyKey[]) =>
    names.forEach((name, i) => {
      if (!known.includes(name))
        throw file.error(at(name, i), `${unknownName(what, name, new Set(known))} Your own need --catalog.`);
    });
  check('system', spec.systems.named, Object.keys(systems), (_, i) => ['systems', 'named', i]);
  check(
    'fault set',
    spec.fault_sets,
    whole.faults.flatMap(({ set }) => set ?? []),
    (_, i) => ['fault_sets', i],
  );
  check(
    'fault',
    spec.faults ?? [],
    whole.faults.map(({ id }) => id),
    (_, i) => ['faults', i],
  );
  check('category', Object.keys(spec.categories), [NO_FAULT, ...faults.map(({ category }) => category)], (name) => [
    'categories',
    name,
  ]);
  for (const { id, category } of faults) {
    if (!spec.faults?.includes(id) || Object.hasOwn(spec.categories, category)) continue;
    throw file.error(
      ['faults', spec.faults.indexOf(id)],
      `"${id}" is in the category "${category}", which categories does not list.`,
    );
  }
  for (const category of Object.keys(spec.categories)) {
    if (
      category !== NO_FAULT &&
      spec.faults &&
      !faults.some((fault) => fault.category === category && spec.faults?.includes(fault.id))
    ) {
      throw file.error(
        ['faults'],
        `no fault here is in the category "${category}". Add one, or leave it out of categories.`,
      );
    }
  }
}
