import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../contract/errors.js';
import { FORMAT_VERSION } from '../contract/format.js';
import { listFiles } from '../contract/integrity.js';
import { formatJson } from '../contract/json-files.js';
import type { Supervision } from '../contract/progress.js';
import { isLockFile, lockFolder } from '../jobs/folder-lock.js';
import { PAGE_FILES, type Site } from './site.js';

const MARKER_FILE = 'faultbed-report.json';
const DATA_FILE =
  /^data\/(overview|cases|testbed|failures|(evidence|logs|traces|objects|truth|attempts|postmortems)\/[\w-]+)\.js$/;

/** Only an empty folder, or one that holds an earlier report and nothing else, may be written to. */
export function refuseOccupied(out: string): void {
  if (!existsSync(out)) return;
  if (!statSync(out).isDirectory()) throw new InputError(`${out} is a file. Give a new or empty folder with --out.`);
  const isReport = existsSync(join(out, MARKER_FILE));
  // Without the marker, one entry settles it, and the folder may be somebody's whole home.
  const others = isReport
    ? listFiles(out).filter((path) => path !== MARKER_FILE && !PAGE_FILES.includes(path) && !DATA_FILE.test(path))
    : readdirSync(out);
  const other = others.find((name) => !isLockFile(name));
  if (other === undefined) return;
  throw new InputError(`${out} holds ${other}, which is not part of a report. Give a new or empty folder with --out.`);
}

/** Writes the site, and returns its size in bytes. */
export async function writeSite(site: Site, out: string, supervision: Supervision): Promise<number> {
  refuseOccupied(out);
  // Two reports in one folder would mix, and one may hold labels that the other must not.
  const unlock = lockFolder(out);
  try {
    return await replaceSite(site, out, supervision);
  } finally {
    unlock();
  }
}

async function replaceSite({ files }: Site, out: string, { signal, onProgress }: Supervision): Promise<number> {
  // All of the earlier report goes, since it may hold labels that this one must not.
  for (const name of [...PAGE_FILES, 'data', MARKER_FILE]) rmSync(join(out, name), { recursive: true, force: true });
  writeFileSync(join(out, MARKER_FILE), formatJson({ format_version: FORMAT_VERSION }));
  let [done, bytes] = [0, 0];
  for (const [path, make] of files) {
    await setImmediate();
    signal?.throwIfAborted();
    const content = make();
    mkdirSync(dirname(join(out, path)), { recursive: true });
    writeFileSync(join(out, path), content);
    bytes += Buffer.byteLength(content);
    onProgress?.({ done: ++done, total: files.size, what: 'report files' });
  }
  return bytes;
}
