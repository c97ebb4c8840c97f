import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { create } from 'tar';
import { type Publication, readExposure, recordExposure } from '../contract/exposure.js';
import { FORMAT_VERSION } from '../contract/format.js';
import { sealed } from '../contract/integrity.js';
import { writeJson } from '../contract/json-files.js';
import { isOpen, partitionSchema } from '../contract/label.js';
import { MANIFEST_FILE } from '../contract/manifest.js';
import { PACK_FILE, type Pack, type ReferenceResult, UNPACKED_PARTITION } from '../contract/pack.js';
import { caseOfPath, copyFiles, type Release } from './copy-testbed.js';
import { withStaging } from './new-folder.js';

/** Writes the public half as a tar archive, and notes that in the exposure register. Returns the folder inside. */
export async function writeArchive({ testbed, hidden, manifest }: Release, references: ReferenceResult[], out: string) {
  const rows = testbed.index.filter(({ partition }) => partition !== UNPACKED_PARTITION);
  const packed = new Set(rows.map(({ case_id }) => case_id));
  const paths = [
    MANIFEST_FILE,
    ...Object.keys(manifest.files).filter((path) => !caseOfPath(path) || packed.has(caseOfPath(path) ?? '')),
  ];
  const evidence = partitionSchema.options.filter((name) => rows.some(({ partition }) => partition === name));
  const release = manifest.versions.testbed;
  const time = new Date().toISOString();
  const publication: Publication = {
    event: 'published',
    time,
    release,
    evidence,
    labels: evidence.filter(isOpen),
    note: 'packed',
  };
  const pack: Pack = sealed({
    format_version: FORMAT_VERSION,
    packed_at: time,
    manifest_digest: manifest.digest,
    reference_results: references,
    exposure: [...readExposure(hidden.hiddenDir), publication],
  });
  const folder = `${manifest.name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'testbed'}-${release}`;
  await withStaging(out, async (staging) => {
    const publicDir = join(staging, folder, 'public');
    copyFiles(testbed.publicDir, publicDir, paths);
    writeJson(join(publicDir, PACK_FILE), pack);
    const file = join(staging, 'archive');
    // Most of the content is compressed already. Times and owners are left out, as they could hint at labels.
    const gzip = !out.toLowerCase().endsWith('.tar') && { level: 1 };
    const entries = [PACK_FILE, ...paths].map((path) => `${folder}/public/${path}`);
    await create({ file, cwd: staging, gzip, portable: true, mtime: new Date(manifest.released_at) }, entries);
    recordExposure(hidden.hiddenDir, publication);
    renameSync(file, out);
  });
  return { folder, cases: rows.length, withheld: testbed.index.length - rows.length };
}
