// Bundles the viewer's browser code into dist/viewer/page/, with the licence of each library in the bundle.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { writeLicences } from './licences.js';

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

writeLicences(metafile, root, outdir);
copyFileSync(join(root, 'viewer', 'browser', 'index.html'), join(outdir, 'index.html'));
