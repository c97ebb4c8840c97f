import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { review, run, score } from '../../api/index.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { imported, START_S, writeFiles, writeIncident } from '../fixtures/incident-files.js';
import { faultbed, workspace } from '../fixtures/workspace.js';

const path = workspace();
const CAUSES = { a: 'api/hang', b: 'api/hang', c: 'web/hang', d: 'db' };
for (const [name, cause] of Object.entries(CAUSES)) {
  writeIncident(path('incidents', name), { 'm.csv': `time,component,cpu\n${START_S},api,1\n` }, { name, cause });
}

async function suite(name, partition) {
  await imported({ path: path('incidents'), out: path(name), partition });
  const say = (id, reviewer, cause, more) =>
    review({ testbed: path(name), verdicts: [{ case: id, reviewer, cause, ...more }] });
  return { testbed: path(name), say };
}

test("a sheet's verdicts give agreement and κ, and entering it again adds nothing", async () => {
  const { testbed } = await suite('sheet');
  const rows = [
    'a;First;api/hang',
    'b;first;API/hang',
    'c;first;web/hang',
    'd;first;db',
    'a;second;api/hang',
    'b;second;db',
    'c;second;web/hang',
    'd;second;db',
  ];
  writeFiles(path(), { 'verdicts.csv': ['Review, March', 'Case ID;Reviewer;Cause ID', ...rows].join('\r\n') });
  const { stdout } = await faultbed(['review', testbed, '--sheet', path('verdicts.csv')]);
  expect(stdout).toMatch(/Entered 8 verdicts[\s\S]*First and second +4 +75% +0\.64[\s\S]*1 unresolved/);
  const again = await review({ testbed, sheet: path('verdicts.csv') });
  // Chance agreement is (2·1 + 1·1 + 1·2) / 16.
  expect(again).toMatchObject({ entered: 0, agreement: [{ kappa: expect.closeTo((3 / 4 - 5 / 16) / (1 - 5 / 16)) }] });
  expect(again.cases.map(({ status }) => status)).toEqual(['agreed', 'unresolved', 'agreed', 'agreed']);
});

test('a disputed case leaves the score until a ruling, whose alternatives then score as right', async () => {
  const { testbed, say } = await suite('ruled', 'validation');
  await run({ testbed, out: path('run'), name: 'db', diagnose: () => 'db' });
  const accuracy = async () => (await score({ run: path('run') })).accuracy.estimate;
  expect(await accuracy()).toBeCloseTo(1 / 4);
  await say('a', 'first', 'db', { note: 'The database stalled first.' });
  expect(await accuracy()).toBeCloseTo(1 / 3);
  expect((await faultbed(['score', path('run')])).stdout).toMatch(/unresolved/i);
  const { cases } = await say('a', 'chair', 'web/hang', { ruling: true, accept: ['db'] });
  expect(await accuracy()).toBeCloseTo(2 / 4);
  expect(cases[0]).toMatchObject({
    status: 'ruled',
    source_cause_id: 'api/hang',
    verdicts: [{ note: 'The database stalled first.' }, { ruling: true }],
  });
  expect(
    new PublicTestbed(testbed).validationLabels().find(({ case_id }) => case_id === cases[0].case_id),
  ).toMatchObject({ cause_id: 'web/hang', component: 'web' });
  expect((await say('a', 'second', 'unsure')).cases[0].status).toBe('unresolved');
});

test('an alternative counts only while every reviewer allows it', async () => {
  const { say } = await suite('alternatives');
  await say('a', 'first', 'api/hang', { accept: ['db'] });
  expect((await say('a', 'second', 'db', { accept: ['api/hang'] })).cases[0]).toMatchObject({
    status: 'agreed',
    accepted: ['db'],
  });
  expect((await say('a', 'third', 'api/hang')).cases[0]).toMatchObject({ status: 'agreed', accepted: [] });
});

test('one bad row stops a whole sheet, and names its line', async () => {
  const { testbed } = await suite('bad');
  const before = readFileSync(path('bad', 'hidden', 'labels.jsonl'));
  writeFiles(path(), { 'bad.csv': 'case_id,reviewer,cause_id\na,first,db\nb,first,api/hung\n' });
  await expect(review({ testbed, sheet: path('bad.csv') })).rejects.toThrow(/bad\.csv:3: unknown cause "api\/hung"/);
  expect(readFileSync(path('bad', 'hidden', 'labels.jsonl'))).toEqual(before);
  expect((await faultbed(['review', testbed, '--case', 'a'])).exitCode).toBe(2);
});
