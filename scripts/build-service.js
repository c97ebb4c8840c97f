// Bundles the program that runs in containers. As one file it boots quickly, and its image needs no install.
import { bundleProgram } from './bundle-program.js';

await bundleProgram('docker/inside/main.ts', 'dist/docker/bundle/service.cjs', {
  target: 'node20',
  minifyWhitespace: true,
});
