import { randomBytes, randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AUDIT_FILE, type AuditReport, publicAudit } from '../contract/audit.js';
import type { Stewardship } from '../contract/benchmark.js';
import { CARD_FILE, CARD_PAGE } from '../contract/card.js';
import { digestOf, sha256 } from '../contract/digest.js';
import { EXPOSURE_FILE, type Exposure, readExposure } from '../contract/exposure.js';
import { FORMAT_VERSION } from '../contract/format.js';
import { listFiles, sealed } from '../contract/integrity.js';
import { writeJson, writeJsonLines } from '../contract/json-files.js';
import { type HiddenManifest, MANIFEST_FILE, type Manifest } from '../contract/manifest.js';
import { PACKAGE_VERSION } from '../contract/package.js';
import { cardMarkdown } from './card/markdown.js';
import { writeCard } from './card/write-card.js';
import type { Release, WholeTestbed } from './copy-testbed.js';
import { hasGuessableSeed, provenanceOf } from './provenance.js';
import { stewardsOf } from './stewardship.js';
import type { Succession } from './succession.js';

export interface Sealing {
  version: string;
  audit: AuditReport;
  stewardship: Stewardship;
  previous?: (Release & Succession) | undefined;
}

const salt = () => randomBytes(32).toString('hex');

function digestsOf(dir: string): Record<string, string> {
  const paths = listFiles(dir).filter((path) => path !== EXPOSURE_FILE);
  return Object.fromEntries(paths.map((path) => [path, sha256(readFileSync(join(dir, path)))]));
}

/** The release before may have been packed or probed since this testbed was revised from it. */
function carriedRegister(...hiddenDirs: string[]): Exposure[] {
  const entries = new Map(hiddenDirs.flatMap(readExposure).map((entry) => [digestOf(entry), entry]));
  return [...entries.values()].sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
}

/** Turns an audited copy of a testbed into a release, in place. */
export function seal(copy: WholeTestbed, { version, audit, stewardship, previous }: Sealing): Manifest {
  const { publicDir, benchmark, fingerprint } = copy.testbed;
  const { hiddenDir } = copy.hidden;
  const now = new Date();
  const released_at = now.toISOString();
  const provenance = provenanceOf(copy.hidden);
  const register = carriedRegister(hiddenDir, ...(previous ? [previous.hidden.hiddenDir] : []));
  writeJsonLines(join(hiddenDir, EXPOSURE_FILE), register);
  writeJson(join(hiddenDir, AUDIT_FILE), audit);
  const inner: HiddenManifest = {
    format_version: FORMAT_VERSION,
    salt: salt(),
    seed_salt: salt(),
    files: digestsOf(hiddenDir),
  };
  writeJson(join(hiddenDir, MANIFEST_FILE), inner);

  const latest = {
    release: version,
    released_at,
    fingerprint,
    bump: previous?.bump ?? null,
    changes: previous?.changes ?? [],
  };
  const facts: Omit<Manifest, 'files' | 'digest'> = {
    format_version: FORMAT_VERSION,
    name: benchmark.name,
    released_at,
    versions: {
      testbed: version,
      metric: benchmark.metric.version,
      methodology: benchmark.methodology.version,
      prompt: benchmark.prompt.version,
      catalog: provenance?.catalog ?? null,
      simulator: provenance?.simulator ?? null,
      faultbed: PACKAGE_VERSION,
    },
    licence: benchmark.licence,
    stewardship: stewardsOf(stewardship, benchmark.stewardship, previous?.manifest.stewardship, now),
    canary: `Faultbed benchmark data, not for training. Canary ${randomUUID()} ${randomUUID()}`,
    fingerprint,
    seed_commitment: provenance ? sha256(`${inner.seed_salt}:${provenance.seed}`) : null,
    hidden_manifest_sha256: sha256(readFileSync(join(hiddenDir, MANIFEST_FILE))),
    history: [...(previous?.manifest.history ?? []), latest],
  };
  const open = publicAudit(audit);
  const card = writeCard({
    ...copy,
    manifest: facts,
    audit: open,
    register,
    guessableSeed: hasGuessableSeed(copy.hidden),
  });
  writeJson(join(publicDir, AUDIT_FILE), open);
  writeJson(join(publicDir, CARD_FILE), card);
  writeFileSync(join(publicDir, CARD_PAGE), cardMarkdown(card));
  const manifest = sealed({ ...facts, files: digestsOf(publicDir) });
  writeJson(join(publicDir, MANIFEST_FILE), manifest);
  return manifest;
}
