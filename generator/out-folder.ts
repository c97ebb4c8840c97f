import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../contract/digest.js';
import { InputError } from '../contract/errors.js';
import { CLASSIC, type Fault } from '../contract/fault.js';
import { type Catalog, GENERATION_FILE, type Generation, generationSchema } from '../contract/generation.js';
import { readJson, writeJson } from '../contract/json-files.js';
import { PACKAGE_VERSION } from '../contract/package.js';
import { catalogDigest } from '../faults/catalog.js';
import { isLockFile } from '../jobs/folder-lock.js';

const generationPath = (dir: string) => join(dir, 'hidden', GENERATION_FILE);

/** The generation that was begun in a folder, if any. A folder that holds anything else is refused. */
export function generationIn(dir: string): Generation | undefined {
  const found = statSync(dir, { throwIfNoEntry: false });
  if (!found) return undefined;
  if (found.isDirectory() && existsSync(generationPath(dir))) return readJson(generationPath(dir), generationSchema);
  // A command killed at its very start leaves no more than a lock, hidden/, and half of the first file.
  const leftover = (name: string) =>
    isLockFile(name) ||
    (name === 'hidden' && readdirSync(join(dir, name)).every((file) => file.startsWith(`${GENERATION_FILE}.`)));
  if (found.isDirectory() && readdirSync(dir).every(leftover)) return undefined;
  throw new InputError(
    `${dir} already holds something that "generate" did not write, and it is left as it is. Choose another --out.`,
  );
}

/**
 * Leaves out the systems that the spec does not name. The first release stored its faults with no set, and with
 * signatures that name words where today's name events. They give the same cases, so they count as today's.
 */
function comparableDigest({ systems, faults, ...modules }: Catalog, { spec, catalog: today }: Generation): string {
  const asToday = (fault: Fault) => {
    const classic = today.faults.find(({ id, set }) => id === fault.id && set === CLASSIC);
    return classic && !fault.set ? { ...fault, set: CLASSIC, signature: classic.signature } : fault;
  };
  const named = Object.entries(systems).filter(([id]) => spec.systems.named.includes(id));
  return catalogDigest({ systems: Object.fromEntries(named), faults: faults.map(asToday), ...modules });
}

/** Refuses to resume under other settings, and names the one that differs. More attempts change no case already made. */
export function refuseOtherSettings(dir: string, begun: Generation, wanted: Generation): void {
  const settings = ({
    seed,
    runtime,
    spec: { max_attempts: _mayRise, ...spec },
    catalog,
    simulator_version,
    excluded_families,
  }: Generation): Record<string, unknown> => ({
    seed,
    runtime,
    ...Object.fromEntries(Object.entries(spec).map(([key, value]) => [`spec (${key})`, value])),
    catalog: comparableDigest(catalog, wanted),
    'simulator version': simulator_version,
    'list of excluded families': excluded_families,
  });
  const [before, now] = [settings(begun), settings(wanted)];
  const differing = Object.keys({ ...before, ...now }).find(
    (name) => digestOf(before[name] ?? null) !== digestOf(now[name] ?? null),
  );
  if (differing) {
    throw new InputError(
      `${dir} was generated with another ${differing}, and it is left as it is. Give the same settings to resume it, or choose another --out.`,
    );
  }
}

export function beginGeneration(dir: string, generation: Generation): void {
  mkdirSync(join(dir, 'hidden'), { recursive: true });
  writeJson(generationPath(dir), { ...generation, faultbed_version: PACKAGE_VERSION });
}
