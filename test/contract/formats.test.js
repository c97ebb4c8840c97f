import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { score } from '../../api/score.js';
import { verify } from '../../api/verify.js';
import { readAttempt } from '../../contract/attempt.js';
import { readAudit } from '../../contract/audit.js';
import { readCard } from '../../contract/card.js';
import { digestOf, sha256 } from '../../contract/digest.js';
import { FORMAT_VERSION } from '../../contract/format.js';
import { notedDigest } from '../../contract/gzip-note.js';
import { packagePath } from '../../contract/package.js';
import { HiddenTestbed, PublicTestbed } from '../../contract/testbed.js';
import { generationsOf } from '../../release/provenance.js';
import { workspace } from '../fixtures/workspace.js';

// Scoring writes to a release's log, so the tests use a copy.
const path = workspace();
cpSync(packagePath('test', 'fixtures', 'formats'), path(), { recursive: true });
const elsewhere = workspace();
const versions = Array.from({ length: FORMAT_VERSION }, (_, i) => `v${i + 1}`);

test('every format version has a stored release and run', () => {
  expect(readdirSync(path()).sort()).toEqual(versions.toSorted());
});

test.each(versions)('the %s release verifies, and each of its files opens', async (version) => {
  expect(await verify({ release: path(version, 'release') })).toMatchObject({
    passed: true,
    hidden_half_checked: true,
  });
  const testbed = new PublicTestbed(path(version, 'release'));
  const hidden = new HiddenTestbed(testbed);
  expect(readAudit(testbed).passed).toBe(true);
  expect(readCard(testbed).sections).toHaveLength(8);
  expect(generationsOf(hidden.hiddenDir)).toHaveLength(1);
  for (const { case_id } of hidden.labels()) {
    const { task, topology, metrics, logs, spans, changes } = testbed.evidence(case_id);
    const parts = [
      topology.components,
      metrics.rows,
      [...logs, ...changes],
      spans,
      hidden.controlMetrics(case_id).rows,
    ];
    expect(parts.map((rows) => rows.length)).not.toContain(0);
    expect([task, hidden.record(case_id), readAttempt(path(version, 'run'), case_id, 0).result]).toMatchObject(
      Array(3).fill({ case_id }),
    );
  }
});

test.each(versions)('the %s run gets the score that it got when it was made', async (version) => {
  const expected = JSON.parse(readFileSync(path(version, 'expected-score.json'), 'utf8'));
  const close = (_, value) => (typeof value === 'number' ? expect.closeTo(value, 9) : value);
  expect(await score({ run: path(version, 'run') })).toMatchObject(JSON.parse(JSON.stringify(expected), close));
});

test.each(versions)('the digest note of a %s file is read', (version) => {
  const testbed = new PublicTestbed(path(version, 'release'));
  const zipped = readFileSync(join(testbed.caseDir(testbed.index[0].case_id), 'traces.jsonl.gz'));
  expect(notedDigest(zipped)).toBe(sha256(gunzipSync(zipped)));
});

test('a limit that a testbed does not store gets its default, and stays out of the fingerprint', () => {
  cpSync(path('v1', 'release', 'public'), elsewhere(), { recursive: true });
  const benchmark = JSON.parse(readFileSync(elsewhere('benchmark.json'), 'utf8'));
  delete benchmark.limits.gap_tolerance;
  writeFileSync(elsewhere('benchmark.json'), JSON.stringify(benchmark));
  const testbed = new PublicTestbed(elsewhere());
  expect(testbed.benchmark.limits.gap_tolerance).toBe(0.02);
  expect(testbed.fingerprint).toBe(digestOf({ benchmark, cases: testbed.wholeIndex }));
});
