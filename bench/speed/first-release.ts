import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { extract } from 'tar';
import { packagePath } from '../../contract/package.js';

export const FIRST_RELEASE = 'db87338';

/** Builds the first release from this clone's history, with today's dependencies, and gives its command. */
export async function buildFirstRelease(dir: string): Promise<string> {
  mkdirSync(dir);
  const file = join(dir, 'source.tar');
  await execa('git', ['archive', '--output', file, FIRST_RELEASE], { cwd: packagePath() });
  await extract({ file, cwd: dir });
  symlinkSync(packagePath('node_modules'), join(dir, 'node_modules'), 'junction');
  await execa(process.execPath, [join(dir, 'scripts', 'build.js')]);
  return join(dir, 'bin', 'faultbed.js');
}
