// Bundles the program that runs in containers. As one file it boots quickly, and its image needs no install.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { writeLicences } from './licences.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = join(root, 'dist', 'docker', 'bundle');

const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: ['docker/inside/main.ts'],
  outfile: join(outdir, 'service.cjs'),
  bundle: true,
  platform: 'node',
  target: 'node20',
  minifyWhitespace: true,
  metafile: true,
  logLevel: 'warning',
});
writeLicences(metafile, root, outdir);
