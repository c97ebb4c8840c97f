// Makes a bare clone ready to run: installs the dependencies if they are missing, then builds.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
if (!existsSync(new URL('../node_modules/typescript', import.meta.url))) {
  const install = spawnSync('npm ci --include=dev --ignore-scripts', {
    cwd: root,
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (install.status !== 0) process.exit(install.status ?? 1);
}
await import('./build.js');
