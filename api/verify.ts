import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Alteration, findAlterations } from '../contract/integrity.js';
import { isRelease, notARelease, readManifest } from '../contract/manifest.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { VERIFY } from '../contract/options/releasing.js';
import type { Supervision } from '../contract/progress.js';
import { PublicTestbed } from '../contract/testbed.js';
import { openWhole } from '../release/copy-testbed.js';
import { type Reproduction, reproduce } from '../release/reproduce.js';

export interface VerifyOptions extends OptionsOf<typeof VERIFY>, Supervision {}

export interface Verification {
  passed: boolean;
  /** Null if the release is altered, since its manifest then describes something else. */
  release: { name: string; version: string; fingerprint: string; digest: string } | null;
  hidden_half_checked: boolean;
  alterations: Alteration[];
  reproduction: Reproduction | null;
}

/** With no case made again, there is no difference either, and that shows nothing. */
const isReproduced = ({ reproduced, differences }: Reproduction) => reproduced > 0 && differences.length === 0;

/** Compares a release's files with its manifest. */
export async function verify(options: VerifyOptions): Promise<Verification> {
  const path = options.release;
  // The testbed is not opened yet: a file that it needs may be the one that is missing or broken.
  const publicDir = existsSync(join(path, 'public')) ? join(path, 'public') : path;
  if (!isRelease(publicDir)) throw notARelease(path);
  const alterations = findAlterations(publicDir, { hidden: true });
  const manifest = alterations.length === 0 ? readManifest(new PublicTestbed(publicDir)) : undefined;
  const reproduction = manifest && options.reproduce ? await reproduce(openWhole(publicDir), options) : null;
  return {
    passed: manifest !== undefined && (reproduction === null || isReproduced(reproduction)),
    release: manifest
      ? {
          name: manifest.name,
          version: manifest.versions.testbed,
          fingerprint: manifest.fingerprint,
          digest: manifest.digest,
        }
      : null,
    hidden_half_checked: existsSync(join(publicDir, '..', 'hidden')),
    alterations,
    reproduction,
  };
}
