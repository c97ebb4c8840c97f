import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes licences.txt beside a bundle, with the licence of each library in it. */
export function writeLicences(metafile, root, outdir) {
  const inputs = Object.keys(metafile.inputs);
  const folders = inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const notices = [...new Set(['.', ...folders])].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
    const file = readdirSync(join(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
    if (!file && !license) throw new Error(`${name} is in a bundle, but names no licence.`);
    return `${name} ${version}\n\n${file ? readFileSync(join(root, folder, file), 'utf8').trim() : license}\n`;
  });
  writeFileSync(join(outdir, 'licences.txt'), notices.join(`\n${'-'.repeat(80)}\n\n`));
}
