import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { digestOf, sha256 } from './digest.js';
import { IncompleteError, InputError } from './errors.js';
import { EXPOSURE_FILE } from './exposure.js';
import { FORMAT_VERSION } from './format.js';
import { readJson, readJsonLines, readText } from './json-files.js';
import { indexRowSchema } from './label.js';
import { hiddenManifestSchema, isRelease, MANIFEST_FILE, type Manifest, manifestSchema } from './manifest.js';
import { PACK_FILE, packSchema, UNPACKED_PARTITION } from './pack.js';
import { SUBMISSIONS_FILE } from './submissions.js';
import type { PublicTestbed } from './testbed.js';

export interface Alteration {
  problem: 'changed' | 'missing' | 'extra';
  /** From the release's root, with forward slashes. */
  path: string;
}

/** A file manager leaves these in any folder that it shows. */
const LITTER = new Set(['.DS_Store', 'Thumbs.db', 'desktop.ini']);

/** The paths of the files under a folder, sorted, with forward slashes. */
export function listFiles(dir: string, prefix = ''): string[] {
  return readdirSync(join(dir, prefix), { withFileTypes: true })
    .filter(({ name }) => !LITTER.has(name))
    .flatMap((entry) => (entry.isDirectory() ? listFiles(dir, `${prefix}${entry.name}/`) : [prefix + entry.name]))
    .sort();
}

/** A document with the digest of its other fields. */
export function sealed<T extends object>(fields: T): T & { digest: string } {
  return { ...fields, digest: digestOf(fields) };
}

function readSealed<S extends z.ZodType>(path: string, schema: S): z.output<S> | undefined {
  const text = readText(path);
  try {
    const { digest, ...fields } = JSON.parse(text);
    // A newer format may be sealed in another way, and its reader says to upgrade.
    if (digest !== digestOf(fields) && !(fields.format_version > FORMAT_VERSION)) return undefined;
  } catch {
    return undefined;
  }
  return readJson(path, schema);
}

function holds(path: string, digest: string | undefined): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() === true && sha256(readFileSync(path)) === digest;
}

function compareHalf(dir: string, half: string, expected: Map<string, string>, unlisted: string[]): Alteration[] {
  const found = new Set(listFiles(dir).filter((path) => !unlisted.includes(path)));
  return [...new Set([...expected.keys(), ...found])].sort().flatMap((path): Alteration[] => {
    if (!found.has(path)) return [{ problem: 'missing', path: `${half}/${path}` }];
    if (!expected.has(path)) return [{ problem: 'extra', path: `${half}/${path}` }];
    return holds(join(dir, path), expected.get(path)) ? [] : [{ problem: 'changed', path: `${half}/${path}` }];
  });
}

function publicAlterations(publicDir: string, manifest: Manifest): Alteration[] {
  const expected = new Map(Object.entries(manifest.files));
  const [packPath, indexPath] = [join(publicDir, PACK_FILE), join(publicDir, 'index.jsonl')];
  const alterations: Alteration[] = [];
  if (existsSync(packPath)) {
    if (readSealed(packPath, packSchema)?.manifest_digest !== manifest.digest) {
      alterations.push({ problem: 'changed', path: `public/${PACK_FILE}` });
    }
    const index = holds(indexPath, expected.get('index.jsonl')) ? readJsonLines(indexPath, indexRowSchema) : [];
    const left = new Set(index.filter((row) => row.partition === UNPACKED_PARTITION).map((row) => row.case_id));
    for (const path of expected.keys()) if (left.has(path.split('/')[1] ?? '')) expected.delete(path);
  }
  return [...alterations, ...compareHalf(publicDir, 'public', expected, [MANIFEST_FILE, PACK_FILE])];
}

function hiddenAlterations(hiddenDir: string, manifest: Manifest): Alteration[] {
  const path = join(hiddenDir, MANIFEST_FILE);
  if (!holds(path, manifest.hidden_manifest_sha256)) {
    return [{ problem: existsSync(path) ? 'changed' : 'missing', path: `hidden/${MANIFEST_FILE}` }];
  }
  const expected = new Map(Object.entries(readJson(path, hiddenManifestSchema).files));
  return compareHalf(hiddenDir, 'hidden', expected, [MANIFEST_FILE, EXPOSURE_FILE, SUBMISSIONS_FILE]);
}

/** How a release differs from its manifest. With `hidden`, that half is checked too if it is there. */
export function findAlterations(publicDir: string, { hidden }: { hidden: boolean }): Alteration[] {
  const path = join(publicDir, MANIFEST_FILE);
  const manifest = existsSync(path) ? readSealed(path, manifestSchema) : undefined;
  if (!manifest) return [{ problem: existsSync(path) ? 'changed' : 'missing', path: `public/${MANIFEST_FILE}` }];
  const hiddenDir = join(publicDir, '..', 'hidden');
  return [
    ...publicAlterations(publicDir, manifest),
    ...(hidden && existsSync(hiddenDir) ? hiddenAlterations(hiddenDir, manifest) : []),
  ];
}

/** Throws if the testbed is a release that differs from its manifest. An unfrozen testbed passes. */
export function refuseAltered({ publicDir }: PublicTestbed, halves: { hidden: boolean }): void {
  const alterations = isRelease(publicDir) ? findAlterations(publicDir, halves) : [];
  if (alterations.length === 0) return;
  const named = alterations.slice(0, 3).map(({ problem, path }) => `${problem}: ${path}`);
  throw new IncompleteError(
    `${publicDir}: this release has been altered (${named.join('; ')}${alterations.length > 3 ? '; …' : ''}). ` +
      'Restore it from a copy; "faultbed verify" lists every file. To change a release, use "faultbed revise".',
  );
}

/** For commands that change a testbed in place. */
export function refuseFrozen({ publicDir }: PublicTestbed): void {
  if (!isRelease(publicDir)) return;
  throw new InputError(`${publicDir}: a release cannot be changed. Start its next version with "faultbed revise".`);
}
