import { writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packagePath } from '../../contract/package.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();

test.each([
  ['passes when every test passed', [['passed', 'passed']], 0, '2 passed, 0 failed'],
  ['fails on a skip', [['passed', 'skipped']], 0, '1 passed, 1 failed'],
  ['fails on a file that did not load', [['passed'], []], 1, '1 passed, 1 failed'],
  ['fails on an error outside the tests', [['passed']], 1, '1 passed, 1 failed'],
  ['fails when nothing ran', [], 0, '0 passed, 1 failed'],
])('CI %s', async (_, files, exitCode, line) => {
  const testResults = files.map((statuses) => ({ assertionResults: statuses.map((status) => ({ status })) }));
  writeFileSync(at('results.json'), JSON.stringify({ testResults }));
  const args = [packagePath('.ci', 'tally.js'), at('results.json'), String(exitCode)];
  const tally = await execa(process.execPath, args, { reject: false, lines: true });
  expect(tally.stdout.at(-1)).toBe(line);
  expect(tally.failed).toBe(!line.endsWith(' 0 failed'));
});
