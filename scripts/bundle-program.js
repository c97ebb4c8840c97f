import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { writeLicences } from './licences.js';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Bundles a Node program into one file, with its libraries' licences beside it. Both paths are from the root. */
export async function bundleProgram(entry, out, options) {
  const outfile = join(root, out);
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    metafile: true,
    logLevel: 'warning',
    ...options,
  });
  writeLicences(metafile, root, dirname(outfile));
}
