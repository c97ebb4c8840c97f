import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { report } from '../../api/report.js';
import { listFiles } from '../../contract/integrity.js';
import { writeMadeUpRun } from '../fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { BIN, faultbed, workspace } from '../fixtures/workspace.js';

const path = workspace();
writeMadeUpTestbed(path('testbed'));
const runs = [writeMadeUpRun(path('run'), path('testbed'), () => 'none')];

test('the command writes a site, with the licences of the libraries in it, and says what it withheld', async () => {
  const { exitCode, stdout } = await faultbed(['report', ...runs, '--out', path('site'), '--json']);
  expect(exitCode).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    index: path('site', 'index.html'),
    runs: 1,
    cases: 18,
    withheld_cases: 12,
    revealed: false,
  });
  const licences = readFileSync(path('site/licences.txt'), 'utf8');
  for (const library of ['preact', 'uplot', '@dagrejs/dagre', 'papaparse', '@fontsource-variable/inter'])
    expect(licences).toContain(library);
});

test("a folder that holds someone's own page is refused and left alone", async () => {
  mkdirSync(path('mine'));
  writeFileSync(path('mine/index.html'), 'mine');
  const { exitCode, stderr } = await faultbed(['report', ...runs, '--out', path('mine')]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('holds index.html, which is not part of a report')]);
  expect(readFileSync(path('mine/index.html'), 'utf8')).toBe('mine');
});

test('an earlier report to which a file was added is not replaced', async () => {
  await report({ runs, out: path('added') });
  writeFileSync(path('added/data/notes.txt'), 'mine');
  await expect(report({ runs, out: path('added') })).rejects.toThrow(/holds data\/notes.txt/);
  expect(readdirSync(path('added/data'))).toContain('notes.txt');
});

test('an interrupted report has no page, and the same command finishes it', async () => {
  const stop = new AbortController();
  await expect(report({ runs, out: path('cut'), signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow(
    /abort/,
  );
  expect(existsSync(path('cut/index.html'))).toBe(false);
  await report({ runs, out: path('cut') });
  expect(existsSync(path('cut/index.html'))).toBe(true);
});

test('runs of two testbeds, a run given twice and a folder in the testbed are refused', async () => {
  writeMadeUpTestbed(path('other'), { perCategory: 3 });
  const stranger = writeMadeUpRun(path('stranger'), path('other'), () => 'none');
  await expect(report({ runs: [...runs, stranger], out: path('no') })).rejects.toThrow(/fingerprint/);
  await expect(report({ runs: [...runs, ...runs], out: path('no') })).rejects.toThrow(/the same run/);
  await expect(report({ runs, out: path('testbed/public/site'), reveal: true })).rejects.toThrow(/is inside/);
  await expect(report({ runs, out: path('testbed/hidden/site') })).rejects.toThrow(/is inside/);
  expect([existsSync(path('no')), existsSync(path('testbed/public/site'))]).toEqual([false, false]);
});

test('with the public half alone, a test run is listed as unscored', async () => {
  cpSync(path('testbed/public'), path('given/public'), { recursive: true });
  await report({ runs, testbed: path('given'), out: path('unscored') });
  expect(readFileSync(path('unscored/data/overview.js'), 'utf8')).toContain('does not have its labels');
});

test('of two reports written to one folder at once, the second is refused and leaves nothing there', async () => {
  const out = path('contested');
  let second;
  const onProgress = () => {
    second ??= execaSync(process.execPath, [BIN, 'report', ...runs, '--reveal', '--out', out], { reject: false });
  };
  await report({ runs, out, onProgress });
  expect(second).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('is being written by process') });
  await report({ runs, out: path('uncontested') });
  expect(listFiles(out)).toEqual(listFiles(path('uncontested')));
});
