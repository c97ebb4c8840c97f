import { expect, test } from 'vitest';
import { packagePath } from '../../../contract/package.js';
import { readRun } from '../../../contract/run.js';
import { mismatches, refuseMixedRuns } from '../../../harness/comparison/comparability.js';

const { record } = readRun(packagePath('test', 'fixtures', 'formats', 'v1', 'run'));
const plain = { dir: 'plain', record };
const other = { dir: 'other', record: { ...record, id: 'other', protocol: { ...record.protocol, live: true } } };

test('a protocol key that only one run has makes two runs incomparable, whichever comes first', () => {
  expect(mismatches(plain.record, other.record)).toEqual([{ field: 'protocol.live', a: null, b: true }]);
  expect(mismatches(other.record, plain.record)).toEqual([{ field: 'protocol.live', a: true, b: null }]);
});

test('such runs share no leaderboard', () => {
  expect(() => refuseMixedRuns([plain, other])).toThrow('differ in protocol.live');
  expect(() => refuseMixedRuns([other, plain])).toThrow('differ in protocol.live');
});
