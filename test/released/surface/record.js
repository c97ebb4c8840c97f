// Made golden/surface.jsonl, from a built checkout of the first release:
//   node test/released/surface/record.js CHECKOUT
// Run it again only to hold more of that release, and never on later code.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execaSync } from 'execa';
import { FIRST_RELEASE, goldenPath } from '../digests.js';
import { surfaceOf } from './surface.js';

const root = resolve(process.argv[2]);
const { stdout: commit } = execaSync('git', ['rev-parse', 'HEAD'], { cwd: root });
if (!commit.startsWith(FIRST_RELEASE)) throw new Error(`${root} is at ${commit}, not at ${FIRST_RELEASE}.`);

const dir = mkdtempSync(join(tmpdir(), 'faultbed-surface-'));
try {
  const rows = [...(await surfaceOf(root, dir))].map(([subject, facts]) =>
    JSON.stringify([subject, [...facts].sort()]),
  );
  writeFileSync(goldenPath('surface'), `${rows.join('\n')}\n`);
} finally {
  rmSync(dir, { recursive: true, force: true });
}
