import { constants, copyFileSync, mkdirSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AUDIT_FILE } from '../contract/audit.js';
import { CARD_FILE, CARD_PAGE } from '../contract/card.js';
import { InputError } from '../contract/errors.js';
import { listFiles, refuseAltered } from '../contract/integrity.js';
import { isRelease, MANIFEST_FILE, type Manifest, notARelease, readManifest } from '../contract/manifest.js';
import { PARENT_FILE } from '../contract/revision.js';
import { SUBMISSIONS_FILE } from '../contract/submissions.js';
import { HiddenTestbed, PublicTestbed } from '../contract/testbed.js';
import { isLockFile } from '../jobs/folder-lock.js';

export interface WholeTestbed {
  testbed: PublicTestbed;
  hidden: HiddenTestbed;
}

export interface Release extends WholeTestbed {
  manifest: Manifest;
}

export function openWhole(path: string): WholeTestbed {
  const testbed = new PublicTestbed(path);
  const hidden = new HiddenTestbed(testbed);
  if (hidden.present) return { testbed, hidden };
  throw new InputError(
    `${path}: this copy has no hidden/labels.jsonl. Only whoever holds the hidden half can do this.`,
  );
}

/** Opens a release that is as it was frozen. Its hidden half may be absent unless `whole` is set. */
export function openRelease(path: string, { whole }: { whole: boolean }): Release {
  const testbed = whole ? openWhole(path).testbed : new PublicTestbed(path);
  refuseAltered(testbed, { hidden: true });
  const manifest = readManifest(testbed);
  if (!manifest) throw notARelease(path);
  return { testbed, hidden: new HiddenTestbed(testbed), manifest };
}

export function copyFiles(from: string, to: string, paths: readonly string[]): void {
  for (const path of paths) {
    const [source, target] = [join(from, path), join(to, path)];
    mkdirSync(dirname(target), { recursive: true });
    copyFileSync(source, target, constants.COPYFILE_FICLONE);
    const { atime, mtime } = statSync(source);
    utimesSync(target, atime, mtime);
  }
}

/** The case that a path in either half belongs to. */
export function caseOfPath(path: string): string | undefined {
  return path.startsWith('cases/') ? path.split('/')[1] : undefined;
}

/** Copies a testbed, or the cases that `keeps` names, without what belongs to one release alone. */
export function copyUnfrozen({ testbed, hidden }: WholeTestbed, to: string, keeps = (_caseId: string) => true): void {
  const ofRelease = isRelease(testbed.publicDir) ? [MANIFEST_FILE, CARD_FILE, CARD_PAGE, AUDIT_FILE] : [];
  const halves: [string, string, string[]][] = [
    ['public', testbed.publicDir, ofRelease],
    ['hidden', hidden.hiddenDir, [MANIFEST_FILE, AUDIT_FILE, SUBMISSIONS_FILE, PARENT_FILE]],
  ];
  for (const [half, dir, left] of halves) {
    const paths = listFiles(dir).filter((path) => {
      const caseId = caseOfPath(path);
      return caseId === undefined ? !left.includes(path) && !isLockFile(path) : keeps(caseId);
    });
    copyFiles(dir, join(to, half), paths);
  }
}
