import semver from 'semver';
import { InputError } from '../contract/errors.js';
import { readExposure } from '../contract/exposure.js';
import { isOpen, type Partition } from '../contract/label.js';
import type { Bump } from '../contract/manifest.js';
import { readRevisions } from '../contract/revision.js';
import type { Release, WholeTestbed } from './copy-testbed.js';
import { diffTestbeds, rankOf } from './diff.js';

export function checkedVersion(version: string): string {
  const valid = semver.valid(version);
  if (valid) return valid;
  throw new InputError(
    `--release: ${JSON.stringify(version)} is not a semantic version. Give three numbers, such as 1.0.0.`,
  );
}

/** The partitions whose evidence or labels anyone may have seen, in this release or one before it. */
function exposedPartitions({ hidden, manifest }: Release): Set<Partition> {
  // What was published before the test partition was last drawn afresh says nothing of the one that is there now.
  const redrawnFrom = readRevisions(hidden.hiddenDir).findLast(({ kind }) => kind === 'fresh_test')?.from_release;
  const published = readExposure(hidden.hiddenDir).flatMap((entry) => {
    if (entry.event !== 'published' || semver.gt(entry.release, manifest.versions.testbed)) return [];
    const outdated = redrawnFrom !== undefined && semver.lte(entry.release, redrawnFrom);
    return [...entry.evidence, ...entry.labels].filter((partition) => !outdated || partition !== 'test');
  });
  return new Set<Partition>(['train', 'validation', ...published]);
}

/** The families that must never be drawn into a secret partition again. */
export function exposedFamilies(release: Release): Set<string> {
  const exposed = exposedPartitions(release);
  return new Set([
    ...release.hidden.labels().flatMap(({ family, partition }) => (exposed.has(partition) ? [family] : [])),
    ...readRevisions(release.hidden.hiddenDir).flatMap(({ exposed_families = [] }) => exposed_families),
  ]);
}

function refuseSmallBump(from: string, to: string, needed: Bump, why: string | undefined): void {
  const step = semver.gt(to, from) ? (semver.diff(from, to) ?? '') : 'none';
  const given = (['major', 'minor', 'none'] as const).find((bump) => step.endsWith(bump)) ?? 'patch';
  const least = needed === 'none' ? 'patch' : needed;
  if (rankOf(given) >= rankOf(least)) return;
  throw new InputError(
    `--release: ${to} is too small a step from ${from}. It needs a ${least} version, ${semver.inc(from, least)} or later.` +
      (why ? ` ${why} "faultbed diff" lists every change.` : ''),
  );
}

export interface Succession {
  bump: Bump;
  /** For the public history. */
  changes: string[];
  warnings: string[];
}

/** What a testbed changes from the release before it. Throws if its version does not own up to that. */
export function succeed(previous: Release, next: WholeTestbed, version: string): Succession {
  const from = previous.manifest.versions.testbed;
  const { bump, changes } = diffTestbeds(previous.testbed, next.testbed);
  refuseSmallBump(from, version, bump, changes[0]?.what);
  const stillOpen = new Set(next.testbed.index.flatMap((row) => (isOpen(row.partition) ? [row.case_id] : [])));
  const reasons = readRevisions(next.hidden.hiddenDir).flatMap(
    ({ from_release, kind, partition, cases: [id = ''], reason, now }) => {
      if (from_release !== from || !isOpen(partition ?? '')) return [];
      if (kind === 'correct' && stillOpen.has(id)) return [`Case ${id} is now labelled ${now}: ${reason}`];
      return kind === 'retire' ? [`Case ${id} was retired: ${reason}`] : [];
    },
  );
  const exposed = exposedFamilies(previous);
  const secretBefore = new Set(previous.testbed.index.flatMap((row) => (isOpen(row.partition) ? [] : [row.case_id])));
  const reused = next.hidden
    .labels()
    .filter((it) => !isOpen(it.partition) && !secretBefore.has(it.case_id) && exposed.has(it.family));
  const warnings =
    reused.length > 0 ? [`${reused.length} newly secret cases are of families that an earlier release exposed.`] : [];
  return { bump, changes: [...changes.map(({ what }) => what), ...reasons, ...warnings], warnings };
}
