import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { episodes } from '../../../api/episodes.js';
import { familyName } from '../../../contract/generation.js';
import { HoldOut } from '../../../contract/hold-out.js';
import { writeJsonLines } from '../../../contract/json-files.js';
import { catalogFor, loadCatalog } from '../../../faults/catalog.js';
import { Cast } from '../../../generator/capture/world/cast.js';
import { Design } from '../../../generator/endless/design.js';
import { Supply } from '../../../generator/endless/supply.js';
import { withoutStacks } from '../../../generator/endless/without-stacks.js';
import { planCases } from '../../../generator/planning/plan.js';
import { readSpec } from '../../../generator/planning/spec-file.js';
import { writeMadeUpTestbed } from '../../fixtures/made-up-testbed.js';
import { needs, testWith } from '../../fixtures/needs.js';
import { background, startRedis } from '../../fixtures/redis-server.js';
import { BIN, workspace } from '../../fixtures/workspace.js';

const at = workspace();
const whole = await loadCatalog();
const demo = readSpec('demo', whole).spec;
const spec = { ...demo, systems: { ...demo.systems, named: ['shop', 'parcels'], generated_share: 0.2 } };
const catalog = catalogFor(spec, whole);
const known = { faults: whole.faults.map(({ id }) => id), systems: Object.keys(whole.systems) };
const designOf = (held = {}, seed = 'seed', notice = undefined) =>
  new Design(spec, catalog, seed, new HoldOut(held, known), notice);
const slotsOf = (design, difficulty) => Array.from({ length: 200 }, (_, n) => design.slotsFor(n, difficulty)).flat();
const familiesOf = (slots) => new Set(slots.flatMap(({ families }) => families.map(familyName)));
const plain = designOf();
const slots = slotsOf(plain);

test('a seed fixes each incident, none comes twice, and none is a case of the testbed with that seed', () => {
  expect(designOf().slotsFor(7)).toEqual(slots.slice(28, 32));
  const others = [
    ...plain.slotsFor(2007),
    ...plain.slotsFor(7, 'hard'),
    ...designOf({}, 'other').slotsFor(7),
    ...planCases({ seed: 'seed', spec, catalog, excluded_families: [] }).slots,
  ];
  expect(new Set([...slots, ...others].map(({ key }) => key)).size).toBe(slots.length + others.length);
});

test("incidents come in the spec's mix, so no constant answer pays more than its share", () => {
  const weights = Object.values(spec.categories).reduce((sum, weight) => sum + weight);
  for (const [name, weight] of Object.entries(spec.categories))
    expect(slots.filter(({ category }) => category === name).length / slots.length).toBeCloseTo(weight / weights, 1);
  expect(new Set(slotsOf(plain, 'hard').map(({ difficulty }) => difficulty))).toEqual(new Set(['hard']));
});

test("no slot can take a held-out fault or system, or a family of a release's secret partitions", () => {
  const families = [...familiesOf(slots)].filter((name) => name.startsWith('shop/') && !name.endsWith('/hang'));
  const labels = writeMadeUpTestbed(at('release')).map((label, i) => ({ ...label, family: families[i] }));
  writeJsonLines(at('release', 'hidden', 'labels.jsonl'), labels);
  expect(slots.some(({ fault }) => fault === 'hang') && slots.some(({ families }) => !families.length)).toBe(true);
  const design = designOf({
    holdOutFaults: ['hang'],
    holdOutSystems: ['parcels', 'generated'],
    holdOutReleases: [at('release')],
  });
  const left = slotsOf(design);
  const secret = labels.filter(({ partition }) => partition === 'test').map(({ family }) => family);
  expect([...familiesOf(left)].sort()).toEqual(families.filter((name) => !secret.includes(name)).sort());
  expect(left.filter(({ families }) => families.length === 0)).toEqual([]);
  // A slot whose families keep failing would otherwise turn to a generated system.
  expect(design.spec.systems.generated_share).toBe(0);
});

test('a category that is wholly held out is dropped with a notice, and holding out everything is refused', () => {
  const notices = [];
  const holdOutFaults = catalog.faults.filter(({ category }) => category === 'process').map(({ id }) => id);
  designOf({ holdOutFaults }, 'seed', (notice) => notices.push(notice));
  expect(notices).toEqual([expect.stringContaining('"process" is never drawn')]);
  expect(() => designOf({ holdOutSystems: ['shop', 'parcels', 'generated'] })).toThrow('Nothing is left to draw');
});

test('a component that names a held-out stack gets another, and a stack with no stand-in is refused', () => {
  const { kiosk } = whole.systems;
  const name = Object.keys(kiosk.components).find((one) => kiosk.components[one].kind === 'service');
  const components = { ...kiosk.platform.components, [name]: { ...kiosk.platform.components[name], stack: 'java' } };
  const pinned = { ...whole, systems: { kiosk: { ...kiosk, platform: { ...kiosk.platform, components } } } };
  const spoken = ({ systems, stacks }) => new Cast({ system: systems.kiosk, streamKey: 'a', stacks }).of(name).stack.id;
  expect(spoken(pinned)).toBe('java');
  expect(spoken(withoutStacks(pinned, ['java', 'go', 'node']))).toBe('python');
  for (const ids of [['postgresql'], ['kubelet'], ['java', 'go', 'node', 'python']])
    expect(() => withoutStacks(whole, ids)).toThrow('no stack is left');
  expect(() => withoutStacks(whole, ['jav'])).toThrow('Did you mean "java"?');
});

test('an incident is made once for all its rollouts, and only so many are begun before they are asked for', async () => {
  const begun = [];
  const executor = { run: (n, handle) => new Promise((done) => begun.push({ n, end: (made) => done(handle(made)) })) };
  const supply = new Supply({ slotsFor: (n) => n }, executor, 2);
  const rollouts = [supply.take(0), supply.take(0)];
  supply.take(50);
  expect(begun.map(({ n }) => n)).toEqual([0, 1, 2, 50]);
  const failing = supply.take(1);
  expect(begun.map(({ n }) => n)).toEqual([0, 1, 2, 50, 3]);
  begun[0].end('made');
  begun[1].end(null);
  await expect(failing).rejects.toThrow('No scenario for incident 1');
  expect(await Promise.all(rollouts)).toEqual(['made', 'made']);
});

writeFileSync(
  at('tiny.yaml'),
  `extends: fidelity-platform
categories: { release: 1 }
faults: [input-exception]
max_attempts: 3
`,
);

testWith(needs.redis())(
  'a Redis worker makes an incident on demand, which pays its oracle and has no held-out stack',
  async (context) => {
    const { url } = await startRedis(context, at('redis'));
    background(context, process.execPath, [BIN, 'worker', '--redis', url, '--workers', '1']);
    const holdOutStacks = ['java', 'go', 'node'];
    const source = await episodes({ spec: at('tiny.yaml'), seed: 'tiny', ahead: 0, redis: url, holdOutStacks });
    context.onTestFinished(source.close);
    const episode = await source.reset();
    const { output } = await episode.call('list_series', { pattern: '^(jvm|go|nodejs|python)_' });
    expect(new Set(output.match(/^(jvm|go|nodejs|python)(?=_)/gm))).toEqual(new Set(['python']));
    const { label } = await episode.finish();
    expect(label).toMatchObject({ fault: 'input-exception', system: 'kiosk', partition: 'train' });
    expect((await (await source.reset({ incident: 0 })).finish(label.cause_id)).reward).toBe(1);
    await expect(source.reset({ difficulty: 'hard' })).rejects.toThrow('No incident here is hard. They are: easy.');
  },
);
