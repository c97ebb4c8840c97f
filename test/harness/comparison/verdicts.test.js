import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compare } from '../../../api/compare.js';
import { writeMadeUpRun } from '../../fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../../fixtures/made-up-testbed.js';
import { faultbed, workspace } from '../../fixtures/workspace.js';

const at = workspace();
writeMadeUpTestbed(at('testbed'));
const stored = (name, answer, options) => writeMadeUpRun(at(name), at('testbed'), answer, options);
const [good, bad] = [stored('good', ({ cause_id }) => cause_id), stored('bad', () => 'none')];

test('each verdict has its exit code, and a malformed run is a data error', async () => {
  const hurried = stored('hurried', () => 'none', { protocol: { timeout_s: 1 } });
  appendFileSync(`${stored('broken', () => 'none')}/results.jsonl`, 'not JSON\n');
  const pairs = [
    [bad, good],
    [good, bad],
    [good, at('broken')],
    [good, good],
    [good, hurried],
  ];
  const ended = await Promise.all(
    pairs.map((pair, i) => faultbed(['compare', ...pair, '--json', '--markdown', at(`${i}.md`)])),
  );
  expect(ended.map(({ exitCode }) => exitCode)).toEqual([0, 1, 2, 3, 4]);
  expect(ended.map(({ stdout }) => stdout && JSON.parse(stdout).verdict)).toEqual([
    'PASS',
    'BLOCK',
    '',
    'INCONCLUSIVE',
    'INCOMPARABLE',
  ]);
  expect(readFileSync(at('4.md'), 'utf8')).toMatch(/^## Faultbed: INCOMPARABLE.*protocol\.timeout/s);
});

test.each([
  ['margin_points: 0.05', /gate.yaml:1: .*write 5, not 0.05/],
  ['margin: 5', /gate.yaml:1: unknown key "margin"/],
  ['critical_categories:\n  - compute\n  - memroy', /gate.yaml:3: .*Did you mean "memory"/],
  ['critical_cases: [stranger]', /gate.yaml:1: unknown case "stranger"/],
  ['critical_cases: [1234]', /put quotes around/],
])('the gate %j is refused with its line', async (text, message) => {
  writeFileSync(at('gate.yaml'), text);
  await expect(compare({ a: good, b: bad, gate: at('gate.yaml') })).rejects.toThrow(message);
});
