import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { packagePath } from '../../contract/package.js';
import { catalogDigest, loadCatalog } from '../../faults/catalog.js';
import { workspace } from '../fixtures/workspace.js';

const path = workspace();
const starter = (name) => readFileSync(packagePath('catalogs', 'starters', `${name}.yaml`), 'utf8');
let made = 0;

function catalogOf(files) {
  const dir = `catalog-${made++}`;
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(path(dir, name)), { recursive: true });
    writeFileSync(path(dir, name), text);
  }
  return loadCatalog(path(dir));
}

test.each([
  [
    'system',
    'members.identify, titles.find] }',
    'members.identify, titels.find] }',
    'unknown component "titels". Did you mean "titles"?',
  ],
  [
    'system',
    'records.insert_loan',
    'records.insert_lone',
    'unknown operation of records "insert_lone". Did you mean "insert_loan"?',
  ],
  [
    'system',
    'wait_ms: 30 }',
    'wait_ms: 30, calls: [loans.lend] }',
    'call cycle: loans.lend -> reminders.publish -> mailer.remind -> loans.lend.',
  ],
  ['system', 'workers: 4', 'workers: four', 'with no unit or quotes (found "four")'],
  ['system', 'cpu_limit_cores: 1', 'cpu_limit: 1', 'unknown key "cpu_limit"'],
  ['system', 'uses: members.identify', 'uses: records.insert_loan', 'is not called earlier'],
  ['system', 'consumer: mailer.remind, ', '', 'needs a consumer'],
  ['system', 'on_miss: [records.scan_titles]', 'on_mis: [records.scan_titles]', 'unknown key "on_mis"'],
  ['system', 'id: library', 'id: shop', 'there is already a system "shop"'],
  ['fault', 'mechanism: add-work', 'mechanism: add-wrk', 'unknown mechanism "add-wrk". Did you mean "add-work"?'],
  ['fault', 'kinds: [provider]', 'kinds: [Provider]', 'unknown value "Provider". Did you mean "provider"?'],
  ['fault', 'cpu_share: [0, 0]', 'cpu_share: [0, 7]', 'cpu_share must be from 0 to 1'],
  ['fault', 'metric: up,', 'metric: upp,', 'Did you mean "up"?'],
  ['fault', ', rises_by: 150', '', 'a condition needs a test'],
  ['fault', 'below: 0.05', 'below: 5', 'For 5%, write 0.05'],
  ['fault', 'peer, rises_by: 0.05', 'peer, rises_by: 5', 'cpu_throttled_ratio is from 0 to 1'],
  ['fault', 'measure: error_share', 'Measure: error_share', 'Did you mean "measure"?'],
  ['fault', 'metric: up,', 'event: call.faild,', 'unknown event "call.faild". Did you mean "call.failed"?'],
  ['fault', 'metric: up,', 'event: call.failed, with: { failur: pool },', 'Did you mean "failure"?'],
  ['fault', 'metric: up,', 'event: call.failed, with: { failure: [pool, Timeout] },', 'Did you mean "timeout"?'],
  ['fault', 'metric: up,', 'event: call.failed, with: { failure: { from: 1 } },', 'failure is not a number'],
  ['fault', 'metric: up,', 'event: lock.waited, with: { waited_ms: 1 s },', 'waited_ms is a number'],
  ['fault', 'id: slow-provider', 'id: hang', 'there is already a fault "hang"'],
  ['fault', 'blame: The provider.', 'blame: The: provider', 'mapping'],
])('a %s file with "%s" as "%s" gets its path, line and cause', async (kind, right, wrong, cause) => {
  const text = starter(kind);
  const line = text.slice(0, text.indexOf(right)).split('\n').length;
  const error = await catalogOf({ [`${kind}s/mine.yaml`]: text.replace(right, wrong) }).catch((thrown) => thrown);
  expect(error.name).toBe('InputError');
  expect(error.message).toContain(`mine.yaml:${line}: `);
  expect(error.message).toContain(cause);
});

test('a file saved on Windows reads the same', async () => {
  const saved = `\uFEFF${starter('system').replaceAll('\n', '\r\n')}`;
  const [clean, windows] = [
    await catalogOf({ 'systems/a.yaml': starter('system') }),
    await catalogOf({ 'systems/A.YML': saved }),
  ];
  expect(catalogDigest(windows)).toBe(catalogDigest(clean));
  expect(windows.systems.library).toBeDefined();
});

test('a file written as JSON reads the same', async () => {
  const yaml = await catalogOf({ 'faults/a.yaml': starter('fault') });
  const json = await catalogOf({ 'faults/a.json': JSON.stringify(parse(starter('fault')), null, '\t') });
  expect(catalogDigest(json)).toBe(catalogDigest(yaml));
});

test('a file that Notepad named .yaml.txt is not passed over', async () => {
  await expect(catalogOf({ 'faults/a.yaml.txt': starter('fault') })).rejects.toThrow('a.yaml.txt: take ".txt" off');
});

test("a fault's file, given as the catalog, is told from its folder", async () => {
  await expect(loadCatalog(packagePath('catalogs', 'starters', 'fault.yaml'))).rejects.toThrow('fault.yaml is a file');
});

test('a mechanism that is not one is named', async () => {
  const files = {
    'faults/a.yaml': starter('fault').replace('add-work', 'mine'),
    'mechanisms/mine.mjs': 'export default { apply() {} };',
  };
  await expect(catalogOf(files)).rejects.toThrow(/mine\.mjs: the default export must be/);
});
