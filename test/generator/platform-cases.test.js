import { mkdirSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { audit, checkSystem, generate, run, score } from '../../api/index.js';
import { layoutOf } from '../../contract/layout.js';
import { HiddenTestbed, PublicTestbed } from '../../contract/testbed.js';
import { loadCatalog } from '../../faults/catalog.js';
import { Toolbox } from '../../harness/tools/toolbox.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();
const made = (out, workers) =>
  generate({ spec: 'expert-demo', cases: 6, seed: 'platform cases', out: at(out), workers });
let cases;

beforeAll(async () => {
  await made('bed', 1);
  const testbed = new PublicTestbed(at('bed'));
  const labels = new HiddenTestbed(testbed).labels();
  cases = labels.map((label) => ({ label, evidence: testbed.evidence(label.case_id) }));
});

test('a case starts from an alert on one journey, and its evidence ends there', () => {
  expect(cases.map(({ label }) => label.category)).toContain('none');
  for (const { label, evidence } of cases) {
    const { alert, objectives, window, reported_at, allowed_causes, prompt, fields } = evidence.task;
    expect(objectives.map(({ journey }) => journey)).toContain(alert.journey);
    expect([alert.time, window.end]).toEqual([reported_at, reported_at]);
    expect(allowed_causes).toEqual(expect.arrayContaining([label.cause_id, 'node-1/lost-node', 'zone-a/zone-loss']));
    expect(prompt).toContain('earliest');
    expect(Object.keys(fields['metrics.csv']).slice(3)).toEqual(evidence.metrics.columns);
  }
});

test('a label gives the site and the hops, and names the change that carried the fault', () => {
  const faulty = cases.filter(({ label }) => label.fault);
  expect(faulty.some(({ label }) => label.change)).toBe(true);
  for (const { label, evidence } of faulty) {
    expect(evidence.topology.components.map(({ name }) => name)).toContain(label.site);
    if (label.site === label.component) expect(label.hops).toBe(0);
    if (label.change) expect(evidence.changes.find(({ id }) => id === label.change).component).toBe(label.component);
  }
});

const isSoonAfter = (time, earlier) => time >= earlier && Date.parse(time) - Date.parse(earlier) < 100;

test('every deploy begins a rollout', () => {
  const deploys = cases.flatMap(({ evidence }) =>
    evidence.changes.filter(({ kind }) => kind === 'deploy').map((change) => ({ change, evidence })),
  );
  expect(deploys.length).toBeGreaterThan(0);
  for (const { change, evidence } of deploys) {
    const logs = evidence.logs.filter(({ component }) => component === change.component);
    if (logs.length > 0)
      expect(
        logs.some(({ time, message }) => isSoonAfter(time, change.time) && message.includes('Started rolling out')),
      ).toBe(true);
  }
});

test('the tools show the alert, the nodes, and what each change holds', () => {
  for (const { evidence } of cases) {
    const said = (tool, input) => new Toolbox(evidence).call(tool, input).output;
    const [{ id, diff }] = evidence.changes;
    expect(said('describe_case')).toContain(evidence.task.alert.text);
    expect(said('get_topology', { component: 'zone-a' })).toContain('node-1 (node in zone-a) usually holds');
    expect(said('list_changes')).toContain(`id=${id} diff=${diff[0]}`);
  }
});

test('the audit finds no leak in it', async () => {
  const { checks } = await audit({ testbed: at('bed'), trainingCases: 0 });
  expect(checks.flatMap(({ findings }) => findings).filter(({ severity }) => severity === 'block')).toEqual([]);
});

test('no key in a diff holds the name of a fault or a mechanism', async () => {
  const { faults } = await loadCatalog();
  const words = faults
    .flatMap(({ touches = [] }) => touches)
    .join('\n')
    .replaceAll('_', '-');
  const names = faults.flatMap(({ id, mechanism }) => [id, mechanism]);
  expect(names.filter((name) => new RegExp(`\\b${name}\\b`).test(words))).toEqual([]);
});

test('the number of workers does not change the testbed', async () => {
  await made('again', 2);
  expect(new PublicTestbed(at('again')).fingerprint).toBe(new PublicTestbed(at('bed')).fingerprint);
});

test('a built-in agent is run and scored on it', async () => {
  await run({ testbed: at('bed'), agent: 'none', partition: 'test', out: at('run') });

  const { statuses, cases: scored } = await score({ run: at('run') });
  expect([scored, statuses.answered]).toEqual(
    new Array(2).fill(cases.filter(({ label }) => label.partition === 'test').length),
  );
});

test('a fault that needs a platform is refused by a spec that has none', async () => {
  await expect(generate({ spec: 'standard', faults: ['lost-node'], out: at('no') })).rejects.toThrow(
    'Add --spec expert',
  );
});

test('every bundled platform spreads replicas over zones', async () => {
  const systems = Object.values((await loadCatalog()).systems).filter(({ platform }) => platform);
  expect(systems.length).toBeGreaterThanOrEqual(4);
  for (const system of systems) {
    const { homes, nodes } = layoutOf(system);
    const zoneOf = (home) => nodes.find(({ name }) => name === home).zone;
    for (const own of homes.values())
      expect(new Set(own.map(zoneOf)).size).toBe(Math.min(own.length, system.platform.zones));
  }
});

test.each([
  ['extends: shpo', 'Did you mean "shop"'],
  ['extends: shop\nplatform: { components: { crat: {} } }', 'Did you mean "cart"'],
  ['extends: shop\nplatform: { nodes: 1 }', 'node-1 cannot hold'],
  ['extends: shop\nplatform: { components: { cart: { max_surge: 0 } } }', 'no rollout could begin'],
  ['extends: shop\nplatform: { components: { cart: { feeds: [pricing] } } }', 'only a job has'],
])('a system that says %j is refused, with its line', async (text, message) => {
  mkdirSync(at('systems'), { recursive: true });
  writeFileSync(at('systems', 'mine.yaml'), `id: mine\n${text}\n`);
  const { message: said } = await checkSystem({ system: at('systems', 'mine.yaml') }).catch((error) => error);
  expect(said).toMatch(/mine\.yaml:[23]/);
  expect(said).toContain(message);
});
