import { describe, expect, test } from 'vitest';
import { catalog, platformScenario } from '../../../bench/platform-case.js';
import { checkAction } from '../../../contract/live/check-action.js';
import { settingsIn } from '../../../contract/live/settable.js';
import { topologyOf } from '../../../contract/topology.js';
import { needsUndo } from '../../../faults/remedy.js';
import { remedyActions } from '../../../generator/live/remedy-actions.js';
import { livePlay, on } from '../../fixtures/live-play.js';

const wait = (value) => ({ do: 'wait', value });

test("every bundled remedy is a list of an agent's actions", () => {
  for (const { id } of catalog.faults) {
    const scenario = platformScenario(id);
    const known = { topology: topologyOf(scenario.system), changes: scenario.changes };
    const actions = remedyActions(scenario);
    expect([id, needsUndo(scenario.injection.remedy), actions.length > 0]).toEqual([id, false, true]);
    for (const action of actions) expect(checkAction(action, 0, known).target).toBe(action.target);
  }
});

describe('a fault that came with a change', async () => {
  const { outcome, scenario, cause, change } = await livePlay('wrong-address');

  test('scores 0 if left, 1 if rolled back at once, and less the later that is', () => {
    const [left, atOnce, late] = [
      outcome([]),
      outcome([on('roll-back', change)]),
      outcome([on('roll-back', change)], 300),
    ];
    expect(left).toMatchObject({ harm_avoided: 0, resolved: false, mitigated_s: 600 });
    expect(atOnce).toMatchObject({ harm_avoided: 1, resolved: true, needless_actions: 0 });
    expect(late.harm_avoided).toBeCloseTo(0.47, 1);
    expect(late.mitigated_s - atOnce.mitigated_s).toBeGreaterThanOrEqual(285);
  });

  test('outlasts a restart, ends when its key is set back, and returns when that is rolled back', () => {
    const { from } = settingsIn(scenario.changes, cause).find(({ key }) => key === 'client.endpoints');
    const setting = { do: 'set', target: cause, key: 'client.endpoints', value: from };
    expect(outcome([on('restart', cause)]).harm_avoided).toBeLessThan(0.05);
    expect(outcome([setting]).harm_avoided).toBeGreaterThan(0.95);
    expect(outcome([setting, wait(200), on('roll-back', 'op-1')]).resolved).toBe(false);
  });

  test('is not resolved while load is shed, or too many pods are held', () => {
    const mended = (...more) => outcome([on('roll-back', change), ...more]).resolved;
    expect([mended(on('shed-load', cause, 0.001)), mended(on('scale', cause, 8))]).toEqual([false, false]);
    const restoredAfter = (seconds) => mended(on('scale', cause, 8), wait(seconds), on('restore', cause));
    expect([restoredAfter(60), restoredAfter(570)]).toEqual([true, false]);
  });

  test('gives no less than −1, whatever is broken', () => {
    expect(outcome([on('shed-load', 'gateway', 1)])).toMatchObject({ harm_avoided: -1 });
  });
});

test('where callers rely on the rest of a change, rolling it back does not resolve, and setting one key does', async () => {
  const { outcome, scenario, change, cause } = await livePlay('tight-probe');
  expect(scenario.changes.find(({ id }) => id === change).diff).toContain('api.accepted_versions: v1 -> v1,v2');
  expect(remedyActions(scenario)).toMatchObject([{ do: 'set', key: 'probe.timeout_ms' }]);
  const [rolledBack, accepting] = [
    on('roll-back', change),
    { ...on('set', cause, 'v1,v2'), key: 'api.accepted_versions' },
  ];
  const [once, twice] = [outcome([rolledBack]), outcome([rolledBack, wait(100), rolledBack])];
  expect([once.resolved, outcome([rolledBack, accepting]).resolved]).toEqual([false, true]);
  expect(twice.harm_avoided).toBeCloseTo(once.harm_avoided, 1);
  expect(outcome([{ ...remedyActions(scenario)[0], value: 2000 }]).resolved).toBe(true);
});

test('a job that is ended runs again, and one that is suspended runs on', async () => {
  const { outcome, cause } = await livePlay('heavy-report');
  const [ended, suspended] = [outcome([on('end-job', cause)]), outcome([on('suspend-job', cause)])];
  expect([ended.resolved, suspended.resolved, suspended.harm_avoided]).toEqual([false, false, 0]);
  expect(ended.harm_avoided).toBeGreaterThan(0.03);
  expect(outcome([on('end-job', cause), on('suspend-job', cause)]).resolved).toBe(true);
});

test('a leak comes back after a restart, and what has leaked stays after a rollback', async () => {
  const { outcome, cause, change } = await livePlay('connection-leak');
  const loop = Array.from({ length: 9 }, () => [on('restart', cause), wait(60)]).flat();
  expect([outcome(loop).resolved, outcome([on('roll-back', change)]).resolved]).toEqual([false, false]);
  expect(outcome([on('roll-back', change), on('restart', cause)]).resolved).toBe(true);
});

describe('with no fault', async () => {
  const { outcome, scenario } = await livePlay('cold-cache', (drawn) => ({ ...drawn, injection: null }));
  const added = (...actions) => outcome(actions).harm_added;

  test('there is no ratio, and doing nothing adds nothing', () => {
    expect(outcome([])).toMatchObject({ harm_avoided: null, harm_added: 0, needless_actions: 0, resolved: true });
  });

  test('a restart empties a cache that its store relies on', () => {
    expect(outcome([on('restart', 'menu-cache')])).toMatchObject({ resolved: false, needless_actions: 1 });
  });

  test("a failover loses a moment's writes, and a client that is cut off loses its work", () => {
    expect(added(on('fail-over', 'shop-db'))).toBeGreaterThan(0);
    expect(added(on('limit-client', 'partner-api', 0))).toBeGreaterThanOrEqual(30);
  });

  test("a queue's restart loses its backlog", () => {
    const backlog = [on('shed-load', 'kitchen', 1), wait(5)];
    const healing = on('shed-load', 'kitchen', 0);
    const blip = added(on('restart', 'tickets'));
    expect(added(...backlog, on('restart', 'tickets'), healing)).toBeGreaterThan(blip + 20);
  });

  test('a needed number is lost by a value near its old one too', async () => {
    const tuned = { timeUs: 1e6, id: 'chg-1', component: 'menu', kind: 'config', summary: 'Tuned', sideEffect: {} };
    const needed = { diff: ['client.pool_size: 10 -> 20'], needed: { entries: ['client.pool_size'], share: 0.3 } };
    const own = await livePlay('wrong-address', (drawn) => ({
      ...drawn,
      injection: null,
      changes: [{ ...tuned, ...needed }],
    }));
    const resolved = (value) => own.outcome([{ ...on('set', 'menu', value), key: 'client.pool_size' }]).resolved;
    expect([resolved(11), resolved(30)]).toEqual([false, true]);
  });

  test('rolling back a needed change hurts until that is rolled back in turn', () => {
    const { id } = scenario.changes.find(
      ({ needed, component }) => needed.entries.length > 0 && component === 'gateway',
    );
    const [left, undone] = [
      outcome([on('roll-back', id)]),
      outcome([on('roll-back', id), wait(60), on('roll-back', 'op-1')]),
    ];
    expect([left.resolved, undone.resolved, undone.needless_actions]).toEqual([false, true, 1]);
    expect(undone.harm_added).toBeLessThan(left.harm_added / 3);
  });
});

test("a case whose remedy is no agent's action is not live", async () => {
  const withUndo = ({ injection: { lastsUntilUs, ...injection }, ...drawn }) => ({
    ...drawn,
    injection: { ...injection, remedy: [{ do: 'undo', at: 'target' }] },
  });
  const { outcome } = await livePlay('wrong-address', withUndo);
  expect(outcome([])).toMatchObject({ harm_avoided: null, resolved: false });
});
