import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { CARD_FILE } from './card.js';
import { InputError } from './errors.js';
import { formatVersion, isoTime } from './format.js';
import { readJson } from './json-files.js';
import { shellWord } from './shell-word.js';
import type { PublicTestbed } from './testbed.js';

export const MANIFEST_FILE = 'manifest.json';

export const bumpSchema = z.enum(['none', 'patch', 'minor', 'major']);
export type Bump = z.infer<typeof bumpSchema>;

const fileDigests = z.record(z.string(), z.string()).describe('The SHA-256 of each file, by its path in this half.');

const historyEntrySchema = z.object({
  release: z.string(),
  released_at: isoTime,
  fingerprint: z.string(),
  bump: bumpSchema.nullable().describe('What its changes needed; null for a first release.'),
  changes: z.array(z.string()).describe('What changed, in words that give no test label away.'),
});

const stewardsSchema = z.object({
  owner: z.string().nullable().describe('Who answers for the release; null if nobody was named.'),
  review_date: z.iso.date(),
  submission_limit: z.number().int().positive().describe('Scored test runs allowed to one agent.'),
  retirement: z.string(),
});
export type Stewards = z.infer<typeof stewardsSchema>;

/** `public/manifest.json`. Whatever it says of the hidden half is salted, so that no guess can be tested on it. */
export const manifestSchema = z.object({
  format_version: formatVersion,
  name: z.string(),
  released_at: isoTime,
  versions: z.object({
    testbed: z.string().describe("The release's semantic version."),
    metric: z.number().int(),
    methodology: z.number().int(),
    prompt: z.number().int(),
    catalog: z.string().nullable().describe("The catalog's digest; null if no case was generated."),
    simulator: z.string().nullable().describe('Null if no case was generated.'),
    faultbed: z.string().describe('The version that froze it.'),
  }),
  licence: z.string(),
  stewardship: stewardsSchema,
  canary: z.string().describe('A string that a model can complete only if it was trained on this release.'),
  fingerprint: z.string(),
  seed_commitment: z.string().nullable().describe('The SHA-256 of "<seed_salt>:<seed>"; null with no seed.'),
  hidden_manifest_sha256: z.string(),
  history: z.array(historyEntrySchema).describe('This release and those before it, oldest first.'),
  files: fileDigests,
  digest: z.string().describe('Of all the other fields. It identifies the release.'),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** `hidden/manifest.json`. The salts differ so that the seed can be revealed one day without the other. */
export const hiddenManifestSchema = z.object({
  format_version: formatVersion,
  salt: z.string(),
  seed_salt: z.string(),
  files: fileDigests,
});
export type HiddenManifest = z.infer<typeof hiddenManifestSchema>;

/** A release that has lost its manifest is an altered release, not an unfrozen testbed. */
export function isRelease(publicDir: string): boolean {
  const marks = [MANIFEST_FILE, CARD_FILE, join('..', 'hidden', MANIFEST_FILE)];
  return marks.some((mark) => existsSync(join(publicDir, mark)));
}

export function readManifest({ publicDir }: PublicTestbed): Manifest | undefined {
  return isRelease(publicDir) ? readJson(join(publicDir, MANIFEST_FILE), manifestSchema) : undefined;
}

export function notARelease(path: string): InputError {
  return new InputError(
    `${path}: not a release (it has no ${MANIFEST_FILE}). Make one with "faultbed freeze ${shellWord(path)} --release 1.0.0 --out RELEASE".`,
  );
}
