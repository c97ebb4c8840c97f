import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../contract/digest.js';
import { InputError } from '../contract/errors.js';
import { GENERATION_FILE, type Generation, generationSchema } from '../contract/generation.js';
import { readJson, writeJson } from '../contract/json-files.js';
import { PACKAGE_VERSION } from '../contract/package.js';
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

/** Refuses to resume under other settings, and names the one that differs. */
export function refuseOtherSettings(dir: string, begun: Generation, wanted: Generation): void {
  const settings = ({
    seed,
    runtime,
    spec,
    catalog_digest,
    simulator_version,
    excluded_families,
  }: Generation): Record<string, unknown> => ({
    seed,
    runtime,
    ...Object.fromEntries(Object.entries(spec).map(([key, value]) => [`spec (${key})`, value])),
    catalog: catalog_digest,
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
