import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const manifestPath = require.resolve('faultbed/package.json');

export const PACKAGE_VERSION: string = require(manifestPath).version;

/** A path inside the installed package, the same whether the caller runs from source or from `dist/`. */
export function packagePath(...parts: string[]): string {
  return join(dirname(manifestPath), ...parts);
}
