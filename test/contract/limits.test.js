import { truncateSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MAX_EVIDENCE_BYTES, readGzip } from '../../contract/evidence.js';
import { MAX_FILE_BYTES, readText } from '../../contract/json-files.js';
import { YamlFile } from '../../contract/yaml-file.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();
const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');
const doubling = (first, twice) => `a0: &a0 ${first}\n${lines(40, (i) => `a${i + 1}: &a${i + 1} ${twice(`*a${i}`)}`)}`;

function readYaml(text) {
  writeFileSync(at('file.yaml'), text);
  return new YamlFile(at('file.yaml')).raw;
}
const refusal = (pattern) => expect.objectContaining({ name: 'InputError', message: expect.stringMatching(pattern) });

test.each([
  ['aliases that double', doubling('[x]', (a) => `[${a}, ${a}]`), /:\d\d: aliases expand/],
  ['aliases of an empty list', doubling('[]', (a) => `[${a}, ${a}]`), /aliases expand/],
  ['aliases in pairs', doubling('[]', (a) => `!!pairs [x: ${a}, y: ${a}]`), /aliases expand/],
  ['merges that double', doubling('{}', (a) => `{<<: [${a}, ${a}]}`), /aliases expand/],
  ['a long text, repeated', `- &a ${'x'.repeat(100_000)}\n${lines(50, () => '- *a')}`, /aliases expand/],
  ['an alias inside its anchor', 'a: &a\n  b: *a', /:2: \*a is inside/],
  ['an alias with no anchor', 'a: 1\nb: *.example', /:2: no &.example/],
  ['too many aliases', `- &a 1\n${lines(1001, () => '- *a')}`, /more than 1000 aliases/],
  ['deep nesting', `${'['.repeat(70)}${']'.repeat(70)}`, /nested more than 64/],
  ["nesting past the parser's stack", '['.repeat(20_000), /nested more than 64/],
  ['a key given twice', 'a: 1\nb: 2\n"a": 3', /:3: the key "a" is given twice/],
  ['a key that is a map', 'message: {{name}}', /:1: a key must be plain text/],
  ['too many bytes', '#'.repeat(3_000_000), /3000000 bytes is over the limit/],
])('a YAML file with %s is refused', (_, text, pattern) => {
  expect(() => readYaml(text)).toThrow(refusal(pattern));
});

test('an anchor may be merged into every component of a large system', () => {
  const { components } = readYaml(
    `base: &base {workers: 8}\ncomponents:\n${lines(500, (i) => `- {<<: *base, id: ${i}}`)}`,
  );
  expect(components.at(-1)).toEqual({ workers: 8, id: 499 });
});

test('a small gzip file that unzips past the limit is refused', () => {
  const mebibyte = gzipSync(Buffer.alloc(2 ** 20));
  writeFileSync(at('bomb.gz'), Buffer.concat(Array(10_000).fill(mebibyte)));
  expect(() => readGzip(at('bomb.gz'))).toThrow(refusal(`bomb.gz: .*${MAX_EVIDENCE_BYTES} bytes once unzipped`));
});

test('a file past the limit is refused by its size, unread', () => {
  writeFileSync(at('huge.json'), '');
  truncateSync(at('huge.json'), MAX_FILE_BYTES + 1);
  expect(() => readText(at('huge.json'))).toThrow(refusal(`huge.json: ${MAX_FILE_BYTES + 1} bytes is over the limit`));
});
