import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { platformScenario } from '../../../bench/platform-case.js';
import { deploymentOf } from '../../../contract/layout.js';
import { loadCatalog } from '../../../faults/catalog.js';
import { LineReader } from '../../../generator/capture/speech/read-back.js';
import { render } from '../../../generator/capture/speech/render.js';
import { World } from '../../../generator/capture/world/world.js';
import { FAILURES } from '../../../simulator/failures.js';
import { emptyRecording } from '../../../simulator/recording.js';
import { workspace } from '../../fixtures/workspace.js';

const at = workspace();
const base = platformScenario('lost-node');
const LANGUAGES = ['java', 'go', 'python', 'node'];
const SEEDS = Array.from({ length: 12 }, (_, seed) => `${seed}`);

/** A component of the kiosk in one stack. The seed draws its format, its messages and its peers' protocols. */
function speaking(component, stack, seed, stacks) {
  const { platform } = base.system;
  const system = {
    ...base.system,
    platform: { ...platform, components: { [component]: { ...deploymentOf(base.system, component), stack } } },
  };
  const scenario = { ...base, system, streamKey: seed, stacks };
  const world = new World(scenario, emptyRecording());
  const reader = new LineReader(world);
  const say = (event, params, peer = null) => {
    const record = { timeUs: 5e6, component, instance: `${component}-0`, event, params, trace: 7, peer };
    const words = render(world, record);
    return words && { ...words, told: reader.read({ component, ...words }) };
  };
  return { world, say };
}

const failing = (operation, failure, retrying = false) => ({ operation, failure, timeout_ms: 1500, retrying });
const CALLS = [
  ['orders', 'card-network', 'authorise', ['quota', 'unauthenticated', 'unimplemented']],
  ['orders', 'shop-db', 'update_stock', ['readonly', 'deadlock', 'connections', 'unauthenticated']],
  ['orders', 'tickets', 'publish_ticket', ['overloaded']],
  ['menu', 'menu-cache', 'get_menu', []],
  ['gateway', 'menu', 'list', ['quota', 'unauthenticated', 'unimplemented']],
];

test.each(LANGUAGES)('in %s, a failed call is told from its line, with its peer and why it failed', (stack) => {
  for (const seed of SEEDS) {
    for (const [component, peer, operation, own] of CALLS) {
      const { say } = speaking(component, stack, seed);
      for (const failure of Object.keys(FAILURES)) {
        const { message, told } = say('call.failed', failing(operation, failure, seed % 2 === 0), peer);
        if (message.startsWith('{')) JSON.parse(message);
        expect(new Set(told.map((each) => `${each.event} ${each.peer}`)), message).toEqual(
          new Set([`call.failed ${peer}`]),
        );
        if (['timeout', 'refused', 'lookup', 'pool', ...own].includes(failure))
          expect(
            told.map(({ params }) => params.failure),
            message,
          ).toContain(failure);
        if (failure === 'timeout') expect(told[0].params.timeout_ms, message).toBe(1500);
      }
    }
  }
});

test.each(['nginx', 'envoy'])('%s names its upstream only by its address, which tells the peer', (stack) => {
  const { say, world } = speaking('gateway', stack, '1');
  const { message, told, peer } = say('call.failed', failing('list', 'refused'), 'menu');
  expect(message).toContain(world.serviceIp('menu'));
  expect([peer, told]).toEqual([undefined, [{ event: 'call.failed', params: { failure: 'refused' }, peer: 'menu' }]]);
});

test('a line that two failures print alike counts as both', () => {
  const { told } = speaking('orders', 'node', '1').say('call.failed', failing('authorise', 'missing'), 'card-network');
  expect(told.map(({ params }) => params.failure).sort()).toEqual(['missing', 'unimplemented']);
});

test('one event reads differently in each stack, and between seeds', () => {
  const lineIn = (stack, seed) =>
    speaking('orders', stack, seed).say('call.failed', failing('authorise', 'refused'), 'card-network');
  expect(new Set(LANGUAGES.map((stack) => lineIn(stack, '1').message)).size).toBe(4);
  const lines = SEEDS.map((seed) => lineIn('go', seed));
  expect(new Set(lines.map(({ message }) => /msg"?[:=]"(.*?)"/.exec(message)[1])).size).toBeGreaterThan(2);
  for (const field of ['trace_id', 'peer'])
    expect(new Set(lines.map((line) => line[field] === undefined))).toEqual(new Set([true, false]));
});

test('a failed chore has a peer and a trace like any failed call, and its operation tells it from one', () => {
  const lines = SEEDS.map((seed) =>
    speaking('orders', 'java', seed).say('chore.failed', { chore: 0.3, chore_error: 0.1 }),
  );
  expect(lines.some(({ peer, trace_id }) => peer && trace_id)).toBe(true);
  expect(new Set(lines.flatMap(({ told }) => told.map(({ event }) => event)))).toEqual(new Set(['chore.failed']));
});

test.each([
  ['shop-db', 'table.awaited', { table: 'stock', exclusive: true }, 'orders'],
  ['shop-db', 'deadlock.found', {}, 'orders'],
  ['shop-db', 'lock.waited', { waited_ms: 250 }, null],
  ['tickets', 'group.rebalanced', { upset: 'lateness' }, 'kitchen'],
  ['kitchen', 'request.rejected', { reason: 'value', field: 'get_price' }, 'tickets'],
  ['kitchen', 'pod.exited', { oom: true, backoff_s: 10 }, null],
  ['kitchen', 'pod.stopping', { grace_s: 0 }, null],
  ['kitchen', 'probe.failed', { timeout_ms: 13 }, null],
])("%s's %s is told from its line", (component, event, params, peer) => {
  for (const seed of SEEDS)
    expect(speaking(component, undefined, seed).say(event, params, peer).told).toMatchObject([{ event, params, peer }]);
});

function catalogWith(text) {
  mkdirSync(at('mine', 'stacks'), { recursive: true });
  writeFileSync(at('mine', 'stacks', 'rails.yaml'), text);
  return loadCatalog(at('mine'));
}
const guide = readFileSync(new URL('../../../docs/telemetry.md', import.meta.url), 'utf8');
const [, RAILS] = /```yaml\n(.*?)```/s.exec(guide);

test("the guide's own stack prints its lines, and they are read back", async () => {
  const { stacks } = await catalogWith(RAILS);
  const served = { operation: 'place', status: 'OK', took_ms: 12, slow: false };
  const { message, told } = speaking('orders', 'rails', '1', stacks).say('request.served', served);
  expect(message).toMatch(/^I, \[20\S+ #\d+\] .*-- : Completed 200 in 12ms for PlaceController$/);
  expect(told).toMatchObject([{ event: 'request.served', params: { took_ms: 12 } }]);
});

test('a stack that extends the bundled one of its name runs what that one does', async () => {
  const { stacks } = await catalogWith('id: postgresql\nextends: [postgresql]\n');
  expect(stacks.find(({ id }) => id === 'postgresql').runs).toEqual(['database']);
});

test.each([
  ['{took_ms}', '{tok_ms}', /rails\.yaml:10: unknown placeholder "tok_ms". Did you mean "took_ms"/],
  [':pascal', ':iso', /filter for times/],
  [':pascal', ':s', /is for milliseconds/],
  ['puma_busy_threads', 'http_server_request_duration_seconds', /a histogram has that name/],
  ['id: rails', 'id: application', /only a base of other stacks/],
  [':pascal', ':pascl', /unknown filter "pascl"/],
  ['request.served', 'request.serve', /unknown event "request.serve"/],
  ['workers_busy', 'worker_busy', /rails\.yaml:12: unknown column or size "worker_busy"/],
  ['value: workers_busy', 'by: [state, kind], value: { busy: workers_busy }', /a value for each label/],
  ['python]', 'pyton]', /rails\.yaml:2: unknown stack "pyton"/],
])('a stack with %s written as %s is refused', async (right, wrong, message) => {
  await expect(catalogWith(RAILS.replace(right, wrong))).rejects.toThrow(message);
});
