import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compare, importCases, run, score } from '../../api/index.js';
import { EVIDENCE_FILES, readStoredFile } from '../../contract/evidence.js';
import { listFiles } from '../../contract/integrity.js';
import {
  EXAMPLE_INCIDENT,
  imported,
  incidentImporter,
  START_S,
  writeFiles,
  writeIncident,
} from '../fixtures/incident-files.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { faultbed, workspace } from '../fixtures/workspace.js';

const path = workspace();
const importing = incidentImporter(path);
const logs = (...records) =>
  records.map((record) => JSON.stringify({ time: START_S + 1, service: 'api', ...record })).join('\n');
const some = { 'a.jsonl': logs({ msg: 'up' }) };
const textOf = ({ testbed, label }) =>
  EVIDENCE_FILES.map((file) => readStoredFile(testbed.caseDir(label.case_id), file)).join('');

test('the example imports by command, and gates case by case as a suite of one', async () => {
  const { exitCode, stdout } = await faultbed([
    'import',
    EXAMPLE_INCIDENT,
    '--format',
    'incident',
    '--out',
    path('suite'),
  ]);
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('1 password, 12 email')]);
  const answering = (name, cause) => run({ testbed: path('suite'), out: path(name), name, diagnose: () => cause });
  await answering('right', 'checkout/pool-too-small');
  await answering('wrong', 'stock/bad-release');
  expect((await score({ run: path('right') })).accuracy).toMatchObject({ estimate: 1, low: null, high: null });
  expect((await compare({ a: path('right'), b: path('wrong') })).verdict).toBe('BLOCK');
  expect((await compare({ a: path('wrong'), b: path('right') })).verdict).toBe('PASS');
});

test("the incident's name, its files' names and how it was established stay out of the public half", async () => {
  const result = await importing(
    { 'giveaway.jsonl': some['a.jsonl'] },
    { name: 'giveaway', established: { by: 'giveaway', how: 'giveaway' } },
  );
  expect(textOf(result) + JSON.stringify(result.testbed.benchmark)).not.toContain('giveaway');
  expect(result.label).toMatchObject({
    cause_id: 'api/hang',
    component: 'api',
    fault: 'hang',
    origin: 'collected',
    partition: 'test',
  });
  expect(result.evidence.task).toMatchObject({
    allowed_causes: ['api/hang', 'db', 'web/hang'],
    missing_signals: ['metrics', 'traces', 'changes'],
  });
});

test('a secret gets the same tag wherever it occurs, and another secret gets another', async () => {
  const files = {
    'a.jsonl': logs(
      { msg: 'ada@example.com, then bob@example.com' },
      { msg: 'in', user: 'Ada@example.com', db: { password: 4711 } },
      { time: 'token=abc123456' },
    ),
  };
  const changes = [{ time: START_S, component: 'api', kind: 'config', summary: 'set api_key=0a1b2c3d4e' }];
  const result = await importing(files, { changes });
  const [first, second] = result.evidence.logs;
  const [ada, bob] = first.message.split(', then ');
  expect([second.attributes.user, ada === bob]).toEqual([ada, false]);
  expect(textOf(result) + JSON.stringify(result.summary)).not.toMatch(/example\.com|"4711"|:4711|0a1b2c3d4e|abc123456/);
  expect(result.summary.redacted).toEqual({ token: 0, password: 1, key: 1, email: 3 });
});

test('every row is kept, outside the window, or named as unread', async () => {
  const bad = Array.from({ length: 12 }, () => ({ time: 'noon' }));
  const csv = `time,component,cpu\n${START_S},api,1\n${START_S},api,2\n${START_S + 1},api,high\n`;
  const { summary } = await importing({ 'a.jsonl': logs({}, { time: START_S - 1 }, ...bad), 'm.csv': csv });
  expect(summary.rows).toMatchObject({ kept: 3, outside_window: 1, unread: 14 });
  const named = readFileSync(`${summary.testbed}/hidden/unread.jsonl`, 'utf8').trim().split('\n').map(JSON.parse);
  expect(named.slice(11)).toMatchObject([
    { at: '14' },
    { at: '4 (cpu)', reason: '"high" is not a number' },
    { reason: expect.stringContaining('second value') },
  ]);
});

test('two spellings of one name, and a file outside the window, get a notice', async () => {
  const { notices } = await importing({
    'a.jsonl': logs({}, { service: 'API' }),
    'b.jsonl': logs({ time: START_S - 3600 }),
  });
  expect(notices).toEqual([
    expect.stringContaining('Is the time zone right?'),
    expect.stringContaining('"API" and "api"'),
  ]);
});

test('logs over the limit are sampled, errors first, and the agent is told', async () => {
  const records = Array.from({ length: 2000 }, (_, i) => ({ msg: `line ${i}`, level: i % 100 ? 'info' : 'error' }));
  const { evidence, summary } = await importing({ 'a.jsonl': logs(...records) }, {}, { maxFileMb: 0.05 });
  expect(evidence.logs.filter(({ level }) => level === 'error')).toHaveLength(20);
  expect(evidence.logs.length).toBeLessThan(600);
  expect(evidence.task.notes).toEqual([expect.stringContaining(`${evidence.logs.length} of 2000 lines`)]);
  expect(summary.imported[0].sampled).toEqual(evidence.task.notes);
});

test.each([
  [
    'a time with no zone',
    { 'a.jsonl': logs({}, { time: '2026-03-02 10:00:01' }) },
    {},
    /a\.jsonl:2: the time .* has no zone/,
  ],
  [
    'a window with no zone',
    some,
    { window: { start: '2026-03-02 10:00', end: '2026-03-02 11:00' } },
    /incident\.yaml:2: window\.start: .* has no zone/,
  ],
  ['an unknown zone', some, { time_zone: 'Berlin' }, /"Berlin" is not a time zone/],
  ['a cause that is not allowed', some, { cause: 'api/hnag' }, /Did you mean "api\/hang"/],
  ['a missing file', some, { files: ['b.jsonl'] }, /no file or folder/],
  ['a window that holds nothing', { 'a.jsonl': logs({ time: 1e9 }) }, {}, /no metric, log line or span lies between/],
  ['a file in no known format', { 'a.json': '{"hello": 1}' }, {}, /No row of this file could be read/],
  ["plain logs that are no one's", { 'a.log': '2026-03-02T10:00:01Z up' }, {}, /Give this file a "component"/],
])('%s is refused, and nothing is written', async (name, files, fields, message) => {
  const attempt = importCases({
    path: writeIncident(path(name), files, fields),
    format: 'incident',
    out: path(name, 'bed'),
  });
  await expect(attempt).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
  expect(existsSync(path(name, 'bed'))).toBe(false);
});

test('importing again changes nothing, and a changed incident replaces its case only when asked', async () => {
  const again = (fields, options) =>
    importCases({
      path: writeIncident(path('twice'), some, fields),
      format: 'incident',
      out: path('twice-bed'),
      ...options,
    });
  await again();
  const before = listFiles(path('twice-bed')).map((file) => [file, readFileSync(path('twice-bed', file))]);
  expect(await again()).toMatchObject({ cases: 1, added: 0, unchanged: 1 });
  await expect(again({ cause: 'db' })).rejects.toThrow(/--replace/);
  expect(listFiles(path('twice-bed')).map((file) => [file, readFileSync(path('twice-bed', file))])).toEqual(before);
  expect(await again({ cause: 'db' }, { replace: true })).toMatchObject({ cases: 1, replaced: 1 });
  await expect(again({ cause: 'db', category: 'storage' })).rejects.toThrow(/--replace/);
});

test.each(['credit', 'licence'])('a changed %s alone is refused, and applied when asked', async (term) => {
  const write = (name, value) => writeIncident(path(term, name), some, { name, [term]: value });
  const again = (from, replace) => imported({ path: from, out: path(`${term}-bed`), replace });
  const termOf = ({ testbed }) => testbed.benchmark.sources[0][term];
  await again(write('a', 'One'));
  await expect(again(write('a', 'Two'))).rejects.toThrow(/another credit or licence. Add --replace/);
  expect(termOf(await again(write('a', 'Two'), true))).toBe('Two');

  await again(write('b', 'Two'));
  const partly = await again(write('a', 'Three'), true);
  expect(termOf(partly)).toMatch(/^Two.+Three$/);
  expect(partly.notices).toEqual([expect.stringContaining('import all its cases at once')]);
  expect((await again(path(term))).summary.unchanged).toBe(2);

  write('b', 'Three');
  await expect(again(path(term))).rejects.toThrow(/another credit or licence/);
  const wholly = await again(path(term), true);
  expect(termOf(wholly)).toBe('Three');
  expect(wholly.testbed.benchmark.licence).toBe(term === 'licence' ? 'Three' : 'All rights reserved');
});

test('a folder within a listed folder gets a notice, unless it is listed too', async () => {
  const files = Object.fromEntries(
    ['logs', 'logs/new', 'logs/old'].map((dir) => [`${dir}/a.jsonl`, logs({ msg: dir })]),
  );
  const { notices, summary } = await importing(files, { files: ['logs', 'logs/new'] });
  expect([notices, summary.rows.kept]).toEqual([[expect.stringMatching(/old is not read/)], 2]);
});

test('one seed gives one testbed', async () => {
  const beds = await Promise.all(
    ['x', 'y'].map((name) => imported({ path: EXAMPLE_INCIDENT, out: path(name), seed: 'same' })),
  );
  expect(beds[0].testbed.fingerprint).toBe(beds[1].testbed.fingerprint);
});

test('cases added to a simulated testbed are scored apart from its own', async () => {
  writeMadeUpTestbed(path('mixed'));
  const { summary, testbed } = await imported({ path: EXAMPLE_INCIDENT, out: path('mixed') });
  expect([summary.cases, testbed.benchmark.name, testbed.validationLabels().length]).toEqual([19, 'made-up', 6]);
  await run({ testbed: path('mixed'), out: path('mixed-run'), agent: 'none', workers: 1 });
  const of = async (origin) => (await score({ run: path('mixed-run'), origin })).accuracy.estimate;
  expect([await of('simulated'), await of('collected')]).toEqual([expect.closeTo(1 / 3), 0]);
});

test('a folder that holds something else is never written to', async () => {
  writeFiles(path('mine'), { 'notes.txt': 'mine' });
  await expect(importCases({ path: EXAMPLE_INCIDENT, format: 'incident', out: path('mine') })).rejects.toThrow(
    /another --out/,
  );
  expect(readdirSync(path('mine'))).toEqual(['notes.txt']);
});

test('an interrupted import leaves nothing, and a killed one does not block the next', async () => {
  const stop = new AbortController();
  const options = { path: EXAMPLE_INCIDENT, format: 'incident', out: path('stopped') };
  await expect(importCases({ ...options, signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow(
    /abort/,
  );
  expect(existsSync(path('stopped'))).toBe(false);
  writeFiles(path('stopped'), { 'hidden/import-key': 'left', 'hidden/importing/spools/run-0': 'half' });
  expect(await importCases(options)).toMatchObject({ added: 1 });
});
