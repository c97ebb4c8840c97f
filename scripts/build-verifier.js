// Bundles the verifier that each exported Harbor task carries. As one file, it needs no install in its container.
import { bundleProgram } from './bundle-program.js';

await bundleProgram('harness/episodes/harbor-verifier.ts', 'dist/exporter/harbor/verify.cjs', { minify: true });
