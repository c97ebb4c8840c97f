import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { exportCases } from '../../api/export.js';
import { packagePath } from '../../contract/package.js';
import { newScratch } from '../../jobs/scratch.js';
import { intoNewFolder } from '../../release/new-folder.js';
import { deadOwner } from '../fixtures/dead-owner.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { background } from '../fixtures/redis-server.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();

test("only a dead process's folder is swept: no living one's, no other machine's, and nothing behind a link", () => {
  const kept = [`faultbed-attempt-000000000000-1-0-abcdef`, 'faultbed-attempt-abcdef', 'mine'];
  for (const name of [...kept, `faultbed-attempt-${deadOwner()}-abcdef`])
    mkdirSync(at('tmp', name, 'a'), { recursive: true });
  symlinkSync(at('tmp/mine'), at('tmp', `faultbed-view-${deadOwner()}-abcdef`), 'junction');
  const made = [1, 2].map(() => basename(newScratch('faultbed-attempt', at('tmp'))));
  const left = readdirSync(at('tmp')).filter((name) => !name.startsWith('faultbed-view'));
  expect(left.sort()).toEqual([...kept, ...made].sort());
  expect(existsSync(at('tmp/mine/a'))).toBe(true);
});

test('a release that a kill left half made is swept when another is made beside it, and not before the kill', async (context) => {
  writeFileSync(
    at('freeze.mjs'),
    `import { intoNewFolder } from '${pathToFileURL(packagePath('dist/release/new-folder.js'))}';
    await intoNewFolder(process.argv[2], () => new Promise(() => setInterval(() => console.log('writing'), 100)));`,
  );
  const killed = background(context, process.execPath, [at('freeze.mjs'), at('releases/1.0.0')]);
  await killed.said('writing');
  await intoNewFolder(at('releases/2.0.0'), () => {});
  await killed.kill();
  expect(readdirSync(at('releases'))).toEqual([expect.stringMatching(/^\.1\.0\.0\.unfinished/), '2.0.0']);
  await intoNewFolder(at('releases/1.0.0'), () => {});
  expect(readdirSync(at('releases'))).toEqual(['1.0.0', '2.0.0']);
});

test('a half-made export is swept too', async () => {
  writeMadeUpTestbed(at('testbed'));
  mkdirSync(at('exports', `.otlp.unfinished-${deadOwner()}-abcdef`), { recursive: true });
  await exportCases({ testbed: at('testbed'), format: 'otlp', out: at('exports/otlp') });
  expect(readdirSync(at('exports'))).toEqual(['otlp']);
});
