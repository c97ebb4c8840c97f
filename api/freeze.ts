import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { AuditReport } from '../contract/audit.js';
import { IncompleteError, InputError } from '../contract/errors.js';
import { refuseAltered } from '../contract/integrity.js';
import { readJson } from '../contract/json-files.js';
import type { Manifest } from '../contract/manifest.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { FREEZE } from '../contract/options/releasing.js';
import type { Supervision } from '../contract/progress.js';
import { PARENT_FILE, parentSchema } from '../contract/revision.js';
import { shellWord } from '../contract/shell-word.js';
import { copyUnfrozen, openRelease, openWhole, type Release, type WholeTestbed } from '../release/copy-testbed.js';
import { intoNewFolder, refuseInside, refuseOccupied } from '../release/new-folder.js';
import { hasGuessableSeed } from '../release/provenance.js';
import { seal } from '../release/seal.js';
import { checkedStewardship } from '../release/stewardship.js';
import { checkedVersion, succeed } from '../release/succession.js';
import { auditCopy } from './audit.js';

export interface FreezeOptions extends OptionsOf<typeof FREEZE>, Supervision {}

export interface Frozen extends Pick<Manifest, 'name' | 'versions' | 'fingerprint' | 'digest' | 'stewardship'> {
  out: string;
  cases: number;
  warnings: string[];
}

function releaseBefore({ hidden }: WholeTestbed, { previous, testbed }: FreezeOptions): Release | undefined {
  if (previous !== undefined) return openRelease(previous, { whole: true });
  const mark = join(hidden.hiddenDir, PARENT_FILE);
  if (!existsSync(mark)) return undefined;
  const { release, path } = readJson(mark, parentSchema);
  const parent = existsSync(path) ? openRelease(path, { whole: true }) : undefined;
  if (parent?.manifest.versions.testbed === release) return parent;
  throw new InputError(
    `${testbed} was revised from release ${release}, which is no longer at ${path}. Give it with --previous.`,
  );
}

function refusal({ checks }: AuditReport, path: string): IncompleteError {
  const blocking = checks.flatMap(({ findings }) => findings.filter(({ severity }) => severity === 'block'));
  const lines = blocking.map(({ message, details: [first] }) => `  ${message}${first ? ` (${first})` : ''}`);
  return new IncompleteError(
    [
      `${path} fails its audit, and was not frozen:`,
      ...lines,
      `"faultbed audit ${shellWord(path)}" shows the whole report.`,
    ].join('\n'),
  );
}

/** Audits a testbed and copies it to a new folder as a release, which is never changed again. */
export async function freeze(options: FreezeOptions): Promise<Frozen> {
  const { out } = options;
  const version = checkedVersion(options.release);
  const stewardship = checkedStewardship(options.stewardship);
  const source = openWhole(options.testbed);
  refuseAltered(source.testbed, { hidden: true });
  refuseOccupied(out);
  const before = releaseBefore(source, options);
  for (const { testbed } of before ? [source, before] : [source]) refuseInside(out, testbed);
  const previous = before && { ...before, ...succeed(before, source, version) };
  // The copy is what is audited, so nothing can change between the audit and the manifest.
  const { manifest, audit } = await intoNewFolder(out, async (dir) => {
    copyUnfrozen(source, dir);
    const copy = openWhole(dir);
    const audit = await auditCopy(copy, options);
    if (!audit.passed) throw refusal(audit, options.testbed);
    options.signal?.throwIfAborted();
    return { audit, manifest: seal(copy, { version, audit, stewardship, previous }) };
  });
  const warnings = [
    ...audit.checks.flatMap(({ findings }) => findings.map(({ message }) => message)),
    ...(previous?.warnings ?? []),
    hasGuessableSeed(source.hidden) &&
      'The seed is guessable, and whoever guesses it can make every label. For a release that others will see, generate or import without --seed.',
    manifest.stewardship.owner === null &&
      'The card names no owner. Give one with --owner, or under "stewardship" in the spec.',
  ].filter((warning) => typeof warning === 'string');
  for (const warning of warnings) options.onNotice?.(`Warning: ${warning}`);
  const { name, versions, fingerprint, digest } = manifest;
  return {
    out,
    name,
    versions,
    fingerprint,
    digest,
    stewardship: manifest.stewardship,
    cases: source.testbed.index.length,
    warnings,
  };
}
