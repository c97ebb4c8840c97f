import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { exposure } from '../../api/exposure.js';
import { audit, freeze, pack, run, score, verify } from '../../api/index.js';
import { readAudit } from '../../contract/audit.js';
import { sha256 } from '../../contract/digest.js';
import { listFiles } from '../../contract/integrity.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { cardMarkdown } from '../../release/card/markdown.js';
import { writeSpoiledTestbed } from '../fixtures/spoiled-testbed.js';
import { faultbed, workspace } from '../fixtures/workspace.js';

const path = workspace();
const json = (...parts) => JSON.parse(readFileSync(path(...parts), 'utf8'));
const labels = writeSpoiledTestbed(
  path('bed'),
  (cases) => {
    for (const { label } of cases) if (label.family.endsWith('-6')) label.partition = 'holdout';
    cases[3].evidence.logs[0].message = 'charged 4111 1111 1111 1111';
  },
  { perCategory: 7, validation: 2 },
);
const first = (partition) => labels.find((label) => label.partition === partition).case_id;

let copies = 0;
function copyOfRelease() {
  const dir = path(`copy-${copies++}`);
  cpSync(path('release'), dir, { recursive: true });
  return dir;
}

let frozen;
beforeAll(async () => {
  frozen = await faultbed(['freeze', path('bed'), '--release', '1.0.0', '--out', path('release'), '--json']);
});

describe('freeze', () => {
  test('the manifest has the digest of every file and the versions, and the fingerprint survives', () => {
    expect(frozen.exitCode).toBe(0);
    const manifest = json('release/public/manifest.json');
    for (const half of ['public', 'hidden']) {
      const files = listFiles(path('release', half)).filter(
        (name) => !['manifest.json', 'exposure.jsonl'].includes(name),
      );
      const digests = files.map((name) => [name, sha256(readFileSync(path('release', half, name)))]);
      expect(json('release', half, 'manifest.json').files).toEqual(Object.fromEntries(digests));
    }
    expect(manifest.versions).toMatchObject({ testbed: '1.0.0', metric: 1, methodology: 1, prompt: 1 });
    expect(manifest.fingerprint).toBe(new PublicTestbed(path('bed')).fingerprint);
    expect(new PublicTestbed(path('release')).fingerprint).toBe(manifest.fingerprint);
  });

  test('even a guess of the whole hidden half cannot be checked against the public manifest', async () => {
    const stewardship = { owner: 'The platform team', submission_limit: 1 };
    await freeze({ testbed: path('bed'), release: '1.0.0', out: path('twin'), stewardship });
    const [one, two] = [json('release/public/manifest.json'), json('twin/public/manifest.json')];
    expect(json('twin/hidden/manifest.json').files).toEqual(json('release/hidden/manifest.json').files);
    expect(two.hidden_manifest_sha256).not.toBe(one.hidden_manifest_sha256);
    expect(two.canary).not.toBe(one.canary);
    expect(two.stewardship).toMatchObject(stewardship);
    const published = JSON.stringify(one);
    expect(
      Object.values(json('release/hidden/manifest.json').files).filter((digest) => published.includes(digest)),
    ).toEqual([]);
  });

  test('the card has its eight headings, its rules and its plain warnings', () => {
    const card = readFileSync(path('release/public/CARD.md'), 'utf8');
    expect(card.match(/^## .*/gm)).toEqual([
      '## Purpose, users and decisions',
      '## Capability, task and population',
      '## Metrics and their limits',
      '## Estimands, sampling and uncertainty',
      '## Data origin, labels and partitions',
      '## Coverage gaps, training overlap and restrictions',
      '## Version, hashes and how to run it',
      '## Changes and comparability',
    ]);
    expect(card).toMatch(
      /Owner \| Not named[\s\S]*Review date \| \d{4}-[\s\S]*Submission limit \| 3[\s\S]*Rule for retirement/,
    );
    expect(card).toContain('Simulated incidents do not establish skill in production');
    expect(card).toContain(json('release/public/manifest.json').canary);
    expect(frozen.stderr).toContain('names no owner');
  });

  test("a maintainer's words stay text in the card", () => {
    const blocks = [{ kind: 'table', header: ['a'], rows: [['<b>x</b> | [y](z)\n# h']] }];
    expect(cardMarkdown({ title: 't', sections: [{ heading: 'h', blocks }] })).toContain(
      '| \\<b\\>x\\</b\\> \\| \\[y\\](z) # h |',
    );
  });

  test('only the hidden audit names a case', () => {
    const release = new PublicTestbed(path('release'));
    const { case_id } = labels[3];
    expect(JSON.stringify(readAudit(release, { revealing: true }))).toContain(case_id);
    for (const name of ['audit.json', 'card.json'])
      expect(JSON.stringify(json('release/public', name))).not.toContain(case_id);
  });

  test('a testbed that fails its audit is refused, and nothing is left behind', async () => {
    writeSpoiledTestbed(path('leaky'), ([it]) => Object.assign(it.evidence.logs[0], { message: 'fault injected' }), {
      perCategory: 1,
    });
    await expect(freeze({ testbed: path('leaky'), release: '1.0.0', out: path('refused/r') })).rejects.toThrow(
      /fails its audit[\s\S]*"injected"/,
    );
    expect(readdirSync(path('refused'))).toEqual([]);
    expect(await faultbed(['audit', path('leaky')])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/BLOCK {2}No label/),
    });
  });

  test.each([
    [{ out: path('release') }, /never replaced/],
    [{ release: '1.0' }, /not a semantic version/],
    [{ out: path('bed/public/r') }, /is inside/],
    [{ stewardship: { review_date: '1/2/2030' } }, /--review-date: must be a date/],
    [{ previous: path('bed') }, /not a release/],
  ])('bad input is refused: %j', async (options, message) => {
    const refusal = freeze({ testbed: path('bed'), release: '1.0.0', out: path('unused'), ...options });
    await expect(refusal).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
    expect(existsSync(path('unused'))).toBe(false);
  });

  test('a single collected incident is frozen, and the checks that do not apply say so', async () => {
    const single = (cases) =>
      cases.splice(1) && Object.assign(cases[0].label, { origin: 'collected', difficulty: null, runtime: null });
    writeSpoiledTestbed(path('one'), single, { validation: 0 });
    await freeze({ testbed: path('one'), release: '0.1.0', out: path('one-frozen') });
    const skipped = json('one-frozen/public/audit.json').checks.filter(({ status }) => status === 'not-applicable');
    expect(skipped.map(({ id }) => id)).toEqual([
      'partitions',
      'shortcuts',
      'open-labels',
      'open-generator',
      'shuffle',
      'runs',
    ]);
  });

  test('auditing a release leaves it as it was', async () => {
    const release = copyOfRelease();
    expect((await audit({ testbed: release })).passed).toBe(true);
    expect((await verify({ release })).passed).toBe(true);
  });
});

describe('verify', () => {
  test('it names each changed, missing and extra file, in both halves', async () => {
    const release = copyOfRelease();
    appendFileSync(join(release, 'hidden/labels.jsonl'), '\n');
    rmSync(join(release, 'public/index.jsonl'));
    writeFileSync(join(release, 'public/cases', first('test'), 'hint.txt'), '');
    writeFileSync(join(release, 'public/.DS_Store'), '');
    const { exitCode, stdout } = await faultbed(['verify', release, '--json']);
    expect(exitCode).toBe(1);
    expect(JSON.parse(stdout).alterations).toEqual([
      { problem: 'extra', path: `public/cases/${first('test')}/hint.txt` },
      { problem: 'missing', path: 'public/index.jsonl' },
      { problem: 'changed', path: 'hidden/labels.jsonl' },
    ]);
  });

  test.each(['public', 'hidden'])('an edited or deleted %s manifest is an alteration', async (half) => {
    const release = copyOfRelease();
    const file = join(release, half, 'manifest.json');
    writeFileSync(file, readFileSync(file, 'utf8').replace(/"(licence|salt)": "/, '$&x'));
    expect((await verify({ release })).alterations).toEqual([{ problem: 'changed', path: `${half}/manifest.json` }]);
    rmSync(file);
    expect((await verify({ release })).alterations).toEqual([{ problem: 'missing', path: `${half}/manifest.json` }]);
  });

  test('run and score refuse an altered release', async () => {
    const testbed = copyOfRelease();
    await run({ testbed, agent: 'none', out: path('before-altering') });
    appendFileSync(join(testbed, 'hidden/labels.jsonl'), '\n');
    await expect(score({ run: path('before-altering') })).rejects.toThrow(/altered.*hidden\/labels.jsonl/);
    appendFileSync(join(testbed, 'public/cases', first('test'), 'changes.jsonl'), '\n');
    await expect(run({ testbed, agent: 'none', out: path('after-altering') })).rejects.toThrow(
      /altered.*changes.jsonl/,
    );
  });
});

describe('pack', () => {
  let release;
  let packed;
  const unpacked = () => path('stranger', packed.folder);
  beforeAll(async () => {
    release = copyOfRelease();
    packed = await pack({ release, out: path('pack.tar.gz') });
    mkdirSync(path('stranger'));
    await execa('tar', ['-xzf', path('pack.tar.gz'), '-C', path('stranger')]);
  });

  test('the archive has the public half with reference results, and no holdout case', async () => {
    expect(readdirSync(unpacked())).toEqual(['public']);
    const held = labels.filter(({ partition }) => partition !== 'holdout').map(({ case_id }) => case_id);
    expect(readdirSync(join(unpacked(), 'public/cases')).sort()).toEqual(held.sort());
    const { reference_results } = json('stranger', packed.folder, 'public/pack.json');
    expect(reference_results).toContainEqual({
      agent: 'none',
      partition: 'test',
      cases: 12,
      accuracy: expect.objectContaining({ estimate: 1 / 3 }),
    });
    expect(packed.sha256).toBe(sha256(readFileSync(path('pack.tar.gz'))));
    await expect(pack({ release, out: path('pack.tar.gz') })).rejects.toThrow(/never replaced/);
  });

  test('a stranger can verify and run it, and the holder scores and logs each submission once', async () => {
    expect(await verify({ release: unpacked() })).toMatchObject({ passed: true, hidden_half_checked: false });
    const notices = [];
    for (const name of ['a', 'a', 'b', 'c', 'd']) {
      const out = path(`submitted-${name}`);
      await run({ testbed: unpacked(), agent: 'none', partition: name === 'b' ? 'all' : 'test', out });
      expect(
        (await score({ run: out, testbed: release, onNotice: (it) => notices.push(it) })).accuracy.estimate,
      ).toBeCloseTo(1 / 3);
    }
    await expect(score({ run: path('submitted-a') })).rejects.toThrow(/no hidden\/labels/);
    expect((await exposure({ release })).submissions).toEqual([{ agent: 'none', count: 4 }]);
    expect(notices).toEqual([expect.stringMatching(/submission 4 of "none", and the release allows 3/)]);
    expect((await verify({ release })).passed).toBe(true);
  });

  test('packing is entered in the exposure register, which the stranger can read too', async () => {
    const entry = { event: 'published', release: '1.0.0', evidence: ['validation', 'test'], labels: ['validation'] };
    for (const copy of [release, unpacked()])
      expect((await exposure({ release: copy })).entries).toMatchObject([entry]);
  });

  test('a changed reference result is an alteration, and so is a missing holdout case outside a pack', async () => {
    cpSync(unpacked(), path('boast'), { recursive: true });
    writeFileSync(
      path('boast/public/pack.json'),
      readFileSync(path('boast/public/pack.json'), 'utf8').replace('"cases": 12', '"cases": 13'),
    );
    expect((await verify({ release: path('boast') })).alterations).toEqual([
      { problem: 'changed', path: 'public/pack.json' },
    ]);
    rmSync(path('boast/public/pack.json'));
    expect((await verify({ release: path('boast') })).alterations).toHaveLength(18);
  });
});
