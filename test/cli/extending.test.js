import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { HiddenTestbed, PublicTestbed } from '../../contract/testbed.js';
import { faultbed, workspace } from '../fixtures/workspace.js';

const path = workspace();
const inCatalog = (...args) => faultbed([...args, '--catalog', path('mine')]);
const quickly = ['--targets', '1', '--seeds', '1', '--workers', '1'];
const edit = (file, from, to) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));

beforeAll(() => faultbed(['init', path('mine')]));

test('what init writes generates verified cases of its own fault on its own system', async () => {
  const { exitCode, stderr } = await inCatalog(
    'generate',
    '--spec',
    'mine',
    '--fault',
    'slow-provider',
    '--cases',
    '1',
    '--seed',
    's',
    '--out',
    path('bed'),
  );
  expect(exitCode, stderr).toBe(0);
  expect(new HiddenTestbed(new PublicTestbed(path('bed'))).labels()).toMatchObject([
    { cause_id: 'cover-art/slow-provider', system: 'library' },
  ]);
  expect(JSON.parse(readFileSync(path('mine', 'schemas', 'fault.json'))).required).toContain('signature');
});

test('init and faults new overwrite nothing', async () => {
  expect((await faultbed(['init', path('mine')])).exitCode).toBe(2);
  expect((await inCatalog('faults', 'new', 'hang')).exitCode).toBe(2);
  expect((await inCatalog('faults', 'new', '../escape')).exitCode).toBe(2);
});

test('faults list gives the built-in faults and the added one', async () => {
  const faults = JSON.parse((await inCatalog('faults', 'list', '--json')).stdout);
  expect(faults).toContainEqual(expect.objectContaining({ id: 'slow-provider', category: 'dependency' }));
  expect(faults).toContainEqual(expect.objectContaining({ id: 'hang', enforced_by: 'engine' }));
});

test('faults check passes a starter, shows what moved, and names the fault that a twin cannot be told from', async () => {
  const other = (...args) => faultbed([...args, '--catalog', path('twins')]);
  await other('faults', 'new', 'first');
  const alone = await other('faults', 'check', 'first', ...quickly);
  expect([alone.exitCode, alone.stdout]).toEqual([
    0,
    expect.stringMatching(/order-events-0 +latency_p50_ms +[\d.]+ -> \d+/),
  ]);
  await other('faults', 'new', 'second');
  const twins = await other('faults', 'check', 'second', ...quickly);
  expect([twins.exitCode, twins.stdout]).toEqual([1, expect.stringContaining('could not be told from first')]);
});

test('a mechanism in TypeScript runs, and one that leaves a setting behind breaks a law', async () => {
  await faultbed(['faults', 'new', 'untidy', '--catalog', path('typed')]);
  edit(path('typed', 'faults', 'untidy.yaml'), /mechanism: add-work[\s\S]*?onsets/, 'mechanism: dawdle\nonsets');
  mkdirSync(path('typed', 'mechanisms'));
  const body = 'yield* target.set({ contentionMs: 1 }); return yield* target.set({ extraWork: { waitMs } });';
  writeFileSync(
    path('typed', 'mechanisms', 'dawdle.ts'),
    `const waitMs: number = 700;\nexport default { params: {}, *apply(target: any) { ${body} } };`,
  );
  const { exitCode, stdout, stderr } = await faultbed([
    'faults',
    'check',
    'untidy',
    '--catalog',
    path('typed'),
    ...quickly,
  ]);
  expect([exitCode, stdout], stderr).toEqual([
    1,
    expect.stringContaining('100% of 1 scenarios passed every check. The mechanism made 2 settings and undid 1.'),
  ]);
});

test('systems check suggests objectives, says why a fault is ineligible, and fails an unhealthy system', async () => {
  const healthy = await inCatalog('systems', 'check', 'library', '--fault', 'lost-replicas');
  expect(healthy.exitCode).toBe(0);
  expect(healthy.stdout).toMatch(/borrow .* yes +\{ latency_ms: \d+, target: 0.95 \}/);
  expect(healthy.stdout).toMatch(/titles, loans.*: ineligible: it has fewer than 2 replicas/);
  writeFileSync(
    path('tight.yaml'),
    readFileSync(path('mine', 'systems', 'library.yaml'), 'utf8').replace('latency_ms: 400', 'latency_ms: 100'),
  );
  expect(await faultbed(['systems', 'check', path('tight.yaml')])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('NOT healthy'),
  });
});

test('the demo prints a leaderboard and the report, and can be run again', async () => {
  for (const earlier of [false, true]) {
    const { exitCode, stdout, stderr } = await faultbed(['demo', '--cases', '3'], { cwd: path() });
    expect(exitCode, stderr).toBe(0);
    expect(stdout).toMatch(/alert-count[\s\S]*Open file:.*index\.html/);
    expect(stdout.includes('nothing was generated')).toBe(earlier);
  }
  expect(existsSync(path('out', 'demo', 'report', 'index.html'))).toBe(true);
});

test('faults check warns of a setting that does nothing on its target', async () => {
  const other = (...args) => faultbed([...args, '--catalog', path('inert')]);
  await other('faults', 'new', 'idle');
  edit(
    path('inert', 'faults', 'idle.yaml'),
    /mechanism: .*?(?=\n\n)/s,
    'mechanism: miscalculate-results\nparams: { times_budget: [2, 4] }',
  );
  const { stdout, stderr } = await other('faults', 'check', 'idle', ...quickly);
  expect(stdout, stderr).toContain('Warning: wrongResults does nothing on order-events');
});

test('systems check lists no target whose queue keeps it from every user', async () => {
  const { faults } = JSON.parse((await faultbed(['systems', 'check', 'shop', '--json'])).stdout);
  const of = (id) => faults.find(({ fault }) => fault === id);
  expect(of('memory-leak').left_out.fulfilment).toContain('no user felt it');
  expect(of('memory-leak').targets).not.toContain('fulfilment');
  expect(of('stalled-consumer').targets).toEqual(['fulfilment']);
});

test('a system of real sizes makes virtual cases, and containers refuse it with every problem', async () => {
  await faultbed(['init', path('real')]);
  const file = path('real', 'systems', 'library.yaml');
  const system = parse(readFileSync(file, 'utf8'));
  Object.assign(system.components.members, { memory_mb: 12, memory_limit_mb: 20, client: { retries: 5 } });
  Object.assign(system.components.records, { cpu_limit_cores: 2, memory_mb: 500, memory_limit_mb: 620 });
  writeFileSync(file, JSON.stringify(system));
  const flags = [
    '--catalog',
    path('real'),
    '--spec',
    'smoke',
    '--system',
    'library',
    '--fault',
    'slow-query',
    '--seed',
    'a',
  ];
  const virtual = await faultbed(['generate', ...flags, '--workers', '1', '--out', path('real-bed')]);
  expect(virtual.exitCode, virtual.stderr).toBe(0);
  const { exitCode, stderr } = await faultbed(['generate', ...flags, '--runtime', 'docker', '--out', path('refused')]);
  expect([exitCode, stderr.match(/library\/\w+: \w+/g).sort()]).toEqual([
    2,
    ['library/members: memory_limit_mb', 'library/records: memory_mb'],
  ]);
});
