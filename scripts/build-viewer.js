// Bundles the viewer's browser code into dist/viewer/page/, with the licence of each library in the bundle.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = join(root, 'dist', 'viewer', 'page');
const banner = '/*! Faultbed. The licences of the libraries in this file are in licences.txt. */';

const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: { app: 'viewer/browser/main.tsx' },
  outdir,
  bundle: true,
  minify: true,
  // A page opened from disk may not load modules or, in some browsers, fonts.
  format: 'iife',
  loader: { '.woff2': 'dataurl' },
  target: 'es2022',
  banner: { js: banner, css: banner },
  metafile: true,
  logLevel: 'warning',
});

const folders = Object.keys(metafile.inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const notices = [...new Set(['.', ...folders])].map((folder) => {
  const { name, version } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
  const file = readdirSync(join(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is in the viewer's bundle, but has no licence file.`);
  return `${name} ${version}\n\n${readFileSync(join(root, folder, file), 'utf8').trim()}\n`;
});
writeFileSync(join(outdir, 'licences.txt'), notices.join(`\n${'-'.repeat(80)}\n\n`));
copyFileSync(join(root, 'viewer', 'browser', 'index.html'), join(outdir, 'index.html'));
