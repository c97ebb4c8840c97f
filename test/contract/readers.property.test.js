import { mkdirSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { z } from 'zod';
import { digestOf } from '../../contract/digest.js';
import { EVIDENCE_FILES, packCase, readStoredEvidence, STORED_NAMES } from '../../contract/evidence.js';
import { formatJsonLines, parseJsonLines } from '../../contract/json-files.js';
import { formatMetricsCsv, parseMetricsCsv } from '../../contract/metrics.js';
import { readSheet } from '../../contract/sheet.js';
import { YamlFile } from '../../contract/yaml-file.js';
import { madeUpEvidence } from '../fixtures/made-up-testbed.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();
const holds = (...property) => fc.assert(fc.property(...property), { seed: 9, numRuns: 200 });

const awkward = fc.constantFrom(',', '"', "'", '\n', '\r', ' ', ':', '#', '-', '\\', 'é', '😀', '\u2028', 'a', '0');
const text = fc.string({ unit: awkward, maxLength: 8 });
const time = fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }).map((date) => date.toISOString());
const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const { value: json } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, number, fc.boolean(), fc.constant(null)),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(text, tie('value'), { maxKeys: 4 }),
  ),
}));
const metricTable = fc.array(text, { minLength: 1, maxLength: 4 }).chain((columns) => {
  const values = fc.tuple(...columns.map(() => fc.option(number)));
  return fc.record({
    columns: fc.constant(columns),
    rows: fc.array(fc.record({ time, component: text, instance: text, values })),
  });
});

/** The bytes with a stretch cut out and a few others put in its place. */
const damaged = (bytes) =>
  fc
    .tuple(fc.nat(bytes.length), fc.nat(20), fc.oneof(fc.uint8Array({ maxLength: 4 }), text.map(Buffer.from)))
    .map(([from, cut, added]) => Buffer.concat([bytes.subarray(0, from), added, bytes.subarray(from + cut)]));

/** Whether it read. Any other error than an input error that names the file fails the test. */
function reads(file, read) {
  try {
    read();
    return true;
  } catch (error) {
    expect(error).toMatchObject({ name: 'InputError', message: expect.stringContaining(file) });
    return false;
  }
}

function store(files) {
  mkdirSync(at('case'), { recursive: true });
  for (const [name, bytes] of Object.entries(files)) writeFileSync(at('case', name), bytes);
  return readStoredEvidence(at('case'));
}

test('any metric table is read back as it was written', () => {
  holds(metricTable, (table) => {
    expect(parseMetricsCsv(formatMetricsCsv(table), 'metrics.csv')).toEqual(table);
  });
});

test('JSON Lines are read back with either line ending, and an error names the broken line', () => {
  holds(fc.array(json), fc.constantFrom('\n', '\r\n'), (rows, ending) => {
    const written = formatJsonLines(rows).replaceAll('\n', ending);
    expect(parseJsonLines(written, z.json(), 'rows')).toEqual(rows);
    expect(() => parseJsonLines(`${written}{`, z.json(), 'rows')).toThrow(`rows:${rows.length + 1}:`);
  });
});

test('a stored case is read back whatever its logs say', () => {
  const evidence = madeUpEvidence('c1', 'api', 'memory-leak');
  const logs = fc.array(
    fc.record({ time, component: text, instance: text, level: fc.constant('warn'), message: text }),
  );
  holds(logs, metricTable, (logs, metrics) => {
    expect({ ...store(packCase({ ...evidence, logs, metrics }).files) }).toEqual({ ...evidence, logs, metrics });
  });
});

test.each(EVIDENCE_FILES)('a damaged %s is read or refused by name, and never crashes the reader', (file) => {
  const { files } = packCase(madeUpEvidence('c1', 'api', 'memory-leak'));
  store(files);
  let refused = 0;
  holds(damaged(Buffer.from(files[STORED_NAMES[file]])), (bytes) => {
    if (!reads(file, () => ({ ...store({ [STORED_NAMES[file]]: bytes }) }))) refused++;
  });
  expect(refused).toBeGreaterThan(100);
});

test('YAML is read back in block and flow style, with or without a byte order mark', () => {
  const styles = fc.constantFrom('block', 'flow');
  holds(json, styles, fc.constantFrom('', '\uFEFF'), (value, collectionStyle, mark) => {
    writeFileSync(
      at('a.yaml'),
      mark + stringify({ value }, { collectionStyle, defaultStringType: 'QUOTE_DOUBLE', doubleQuotedAsJSON: true }),
    );
    expect(new YamlFile(at('a.yaml')).raw).toEqual({ value });
  });
});

test('damaged YAML is read or refused by name, and never crashes the reader', () => {
  const schema = z.strictObject({
    base: z.object({ n: z.int() }),
    list: z.array(z.object({ n: z.int(), id: z.enum(['a', 'b']) })),
  });
  const sample = Buffer.from('base: &base\n  n: 4 # four\nlist:\n  - {<<: *base, id: a}\n  - id: "b"\n    n: 2\n');
  const verdicts = new Set();
  holds(damaged(sample), (bytes) => {
    writeFileSync(at('b.yaml'), bytes);
    verdicts.add(reads('b.yaml:', () => new YamlFile(at('b.yaml')).parse(schema)));
  });
  expect(verdicts).toEqual(new Set([true, false]));
});

test('a damaged sheet is read or refused by name, and never crashes the reader', () => {
  const sample = Buffer.from('Answers\n\ncase_id;cause_id\r\nc1;"api/a;b"\r\nc2;none\r\n');
  const verdicts = new Set();
  holds(damaged(sample), (bytes) => {
    writeFileSync(at('c.csv'), bytes);
    verdicts.add(reads('c.csv', () => readSheet(at('c.csv'), z.object({ case_id: z.string(), cause_id: z.string() }))));
  });
  expect(verdicts).toEqual(new Set([true, false]));
});

test('a digest ignores the order of keys and nothing else', () => {
  holds(fc.dictionary(text, json), json, (object, other) => {
    expect(digestOf(Object.fromEntries(Object.entries(object).reverse()))).toBe(digestOf(object));
    expect(digestOf({ ...object, other })).not.toBe(digestOf(object));
  });
});
