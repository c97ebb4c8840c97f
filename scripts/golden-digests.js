// Writes the golden digests that test/released lacks, with a built checkout of the first release.
// Usage: node scripts/golden-digests.js CHECKOUT
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { FIRST_RELEASE, goldenPath, goldenRows, LOCKED } from '../test/released/digests.js';

const checkout = resolve(process.argv[2] ?? '.');
const git = (...args) => execFileSync('git', ['-C', checkout, ...args], { encoding: 'utf8' });
if (!git('rev-parse', 'HEAD').startsWith(FIRST_RELEASE) || git('status', '--porcelain') !== '') {
  console.error(`${checkout} is not a clean checkout of ${FIRST_RELEASE}, which alone can make golden digests.`);
  process.exit(1);
}
const released = (path) => import(pathToFileURL(join(checkout, 'dist', path)).href);
const [{ generate }, { PublicTestbed }] = await Promise.all(['api/index.js', 'contract/testbed.js'].map(released));

for (const [name, options] of Object.entries(LOCKED).filter(([name]) => !existsSync(goldenPath(name)))) {
  const out = mkdtempSync(join(tmpdir(), 'faultbed-golden-'));
  await generate({ ...options, out });
  const rows = goldenRows(out, new PublicTestbed(out).fingerprint);
  writeFileSync(goldenPath(name), rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  rmSync(out, { recursive: true });
  console.log(`${name}: ${rows.length - 1} cases`);
}
