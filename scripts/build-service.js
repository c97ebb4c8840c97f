// Bundles the program that runs in containers. As one file it boots quickly, and its image needs no install.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

await build({
  absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
  entryPoints: ['docker/inside/main.ts'],
  outfile: 'dist/docker/bundle/service.cjs',
  bundle: true,
  platform: 'node',
  target: 'node20',
  minifyWhitespace: true,
  logLevel: 'warning',
});
