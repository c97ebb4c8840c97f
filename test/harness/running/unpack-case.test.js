import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { sha256 } from '../../../contract/digest.js';
import { notedDigest, withDigestNote } from '../../../contract/gzip-note.js';
import { readRun } from '../../../contract/run.js';
import { scriptedModel } from '../../fixtures/scripted-model.js';
import { trialRuns } from '../../fixtures/trial-runs.js';

const { at, testbed, labels, newOut, runWith } = trialRuns();
const [{ case_id }] = labels;
const REFUSAL = `${case_id} has been altered`;
let copies = 0;

/** The options of a run on one case, in a copy of the testbed where one of its files is changed. */
function changed(file, change) {
  const copy = at(`copy-${copies++}`);
  cpSync(testbed, copy, { recursive: true });
  const path = join(copy, 'public', 'cases', case_id, file);
  writeFileSync(path, change(readFileSync(path)));
  return { testbed: copy, cases: [case_id], out: newOut() };
}

const withBlankLine = (bytes) => Buffer.concat([bytes, Buffer.from('\n')]);
const edited = (zipped) => gzipSync(withBlankLine(gunzipSync(zipped)));
const forged = (zipped) => withDigestNote(edited(zipped), notedDigest(zipped));

test("a stored file notes its content's digest, and is still gzip", () => {
  const zipped = readFileSync(join(testbed, 'public', 'cases', case_id, 'logs.jsonl.gz'));
  expect(notedDigest(zipped)).toBe(sha256(gunzipSync(zipped)));
});

test.each([
  ['edited', 'changes.jsonl', withBlankLine],
  ['edited and zipped again', 'logs.jsonl.gz', edited],
  [
    'given a true note of its new content',
    'logs.jsonl.gz',
    (zip) => withDigestNote(edited(zip), sha256(gunzipSync(edited(zip)))),
  ],
  ['changed in one bit', 'traces.jsonl.gz', (zip) => zip.with(-20, zip.at(-20) ^ 1)],
  ['changed in its first byte', 'logs.jsonl.gz', (zip) => zip.with(0, 0)],
  ['cut short', 'metrics.csv.gz', (zip) => zip.subarray(0, -10)],
  ['emptied', 'metrics.csv.gz', () => ''],
])('a case with a file that was %s is refused, even if the agent reads nothing', async (_, file, change) => {
  await expect(runWith({ ...changed(file, change), agent: 'none' })).rejects.toThrow(REFUSAL);
});

test('a file that another tool zipped again, with no note, gives the same evidence', async () => {
  const seen = [];
  const diagnose = ({ logs }) => {
    seen.push(logs);
    return 'none';
  };
  await runWith({ diagnose, cases: [case_id] });
  await runWith({ ...changed('logs.jsonl.gz', (zipped) => gzipSync(gunzipSync(zipped))), diagnose });
  expect(seen[0].length).toBeGreaterThan(0);
  expect(seen[1]).toEqual(seen[0]);
});

test('a file with a forged note stops the run when a tool reads it, and no answer is kept', async (context) => {
  const script = [{ calls: [['search_logs']] }, { calls: [['submit', { cause_id: 'none' }]] }];
  const { baseUrl } = await scriptedModel(context, script);
  const options = changed('logs.jsonl.gz', forged);
  await expect(runWith({ ...options, model: 'small', baseUrl })).rejects.toThrow(REFUSAL);
  expect(readRun(options.out).results).toEqual([]);
});

test('a file with a forged note never reaches a command', async () => {
  await expect(runWith({ ...changed('logs.jsonl.gz', forged), command: 'echo none' })).rejects.toThrow(REFUSAL);
});
