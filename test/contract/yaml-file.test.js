import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { YamlFile } from '../../contract/yaml-file.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();
const schema = z.strictObject({
  name: z.string(),
  window: z.strictObject({ trace_share: z.number(), kept: z.boolean() }),
  weights: z.partialRecord(z.enum(['easy', 'hard']), z.number()),
  systems: z.array(z.string()),
});
const CLEAN = `# Mine
name: mine
window:
  trace_share: 0.1
  kept: true
weights: { easy: 0.5 }
systems: [shop]
`;

function read(content) {
  writeFileSync(at('a.yaml'), content);
  return new YamlFile(at('a.yaml')).parse(schema);
}

test.each(['\n', '\r\n', '\r'])('lines that end in %j give the same values and line numbers', (ending) => {
  const text = CLEAN.replaceAll('\n', ending);
  expect(read(text)).toEqual({
    name: 'mine',
    window: { trace_share: 0.1, kept: true },
    weights: { easy: 0.5 },
    systems: ['shop'],
  });
  expect(() => read(text.replace('true', '2'))).toThrow('a.yaml:5: ');
});

test.each([
  ['name: mine', 'Name: mine', /:2: unknown key "Name". Did you mean "name"\?/],
  ['trace_share', 'traceShare', /:4: window: .* Did you mean "trace_share"\?/],
  ['easy', 'Easy', /:6: weights: .* Did you mean "easy"\?/],
  ['0.1', '10%', /:4: .* 10% is 0.1 as a share/],
  ['0.1', '"0.1"', /:4: .* no unit or quotes/],
  ['0.5', '0,5', /:6: .* A comma ends a value/],
  ['easy: 0.5', 'easy:0.5', /:6: .* space after the colon/],
  ['name: mine', 'name:mine', /:2: .* space after the colon/],
  ['name: mine', 'name:\u00A0mine', /:2: .* no-break space/],
  ['  kept', '\u00A0\u00A0kept', /:5: .* no-break space/],
  ['  kept', '\tkept', /:5: Tabs/],
  ['name: mine', 'name:', /:2: name: has no value/],
  ['name: mine', 'name: 2026', /:2: name: .* in quotes/],
  ['name: mine', 'name: Aim: mine', /:2: .* Quote text/],
  ['true', 'yes', /:5: .* true or false/],
  ['[shop]', 'shop', /:7: systems: needs a list/],
  ['# Mine', '```yaml', /:1: .* code fence/],
  ['[shop]', '[shop]\n---\nname: other', /:8: a second YAML document/],
])('%j typed as %j gets its line and cause', (right, wrong, message) => {
  expect(() => read(CLEAN.replace(right, wrong))).toThrow(message);
});

test('a file with no values, or in UTF-16, is refused as such', () => {
  expect(() => read('# Mine\n')).toThrow('the file is empty');
  expect(() => read(Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'))).toThrow('Save it as UTF-8');
});
