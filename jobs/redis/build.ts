import { readdirSync, readFileSync } from 'node:fs';
import { serialize } from 'node:v8';
import { digestOf, sha256 } from '../../contract/digest.js';
import { PACKAGE_VERSION, packagePath } from '../../contract/package.js';

const NEVER_RUN_BY_JOBS = /^(bench|cli|viewer)[\\/]/;

/** The version, and a digest of the code: two installs from git can share a version number and still differ. */
export function currentBuild(): string {
  const code = readdirSync(packagePath('dist'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.js') && !NEVER_RUN_BY_JOBS.test(file))
    .map((file) => sha256(readFileSync(packagePath('dist', file))));
  // Jobs travel in V8's format, which an older Node may be unable to read.
  const wireFormat = serialize(null)[1];
  return `${PACKAGE_VERSION} (code ${digestOf(code.sort()).slice(0, 8)}, wire format ${wireFormat})`;
}
