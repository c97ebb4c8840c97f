import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest } from '../contract/manifest.js';
import type { PublicTestbed } from '../contract/testbed.js';

/** What must travel with the cases wherever they go. */
export function creditLines(testbed: PublicTestbed): string[] {
  const { name, licence, sources = [] } = testbed.benchmark;
  const manifest = readManifest(testbed);
  return [
    `From the Faultbed testbed ${name}, ${manifest ? `release ${manifest.versions.testbed}` : 'not frozen'}, with the fingerprint ${testbed.fingerprint}.`,
    `Licence: ${licence}.`,
    ...sources.map((source) =>
      [
        `${source.name} (${source.licence}): ${source.credit}`,
        `Labels, which Faultbed did not verify: ${source.labels}`,
        ...(source.reported_at_is_onset ? ['Its reported_at is the true onset.'] : []),
        ...source.notes,
      ].join(' '),
    ),
    ...(manifest ? [manifest.canary] : []),
  ];
}

export function writeCredits(testbed: PublicTestbed, dir: string): void {
  writeFileSync(join(dir, 'NOTICE'), `${creditLines(testbed).join('\n\n')}\n`);
}
