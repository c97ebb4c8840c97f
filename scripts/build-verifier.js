// Bundles the verifier that each exported Harbor task carries. As one file, it needs no install in its container.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { writeLicences } from './licences.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = join(root, 'dist', 'exporter', 'harbor');

const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: ['harness/episodes/harbor-verifier.ts'],
  outfile: join(outdir, 'verify.cjs'),
  bundle: true,
  platform: 'node',
  minify: true,
  metafile: true,
  logLevel: 'warning',
});
writeLicences(metafile, root, outdir);
