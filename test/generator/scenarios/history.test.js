import { expect, test } from 'vitest';
import { windowSchema } from '../../../contract/spec.js';
import { faultOf, faultsOf } from '../../../faults/catalog.js';
import { candidatesOf } from '../../../faults/eligibility.js';
import { Dice } from '../../../generator/dice.js';
import { drawScenario } from '../../../generator/scenarios/draw-scenario.js';
import { perform } from '../../../generator/scenarios/perform.js';
import { drawFrame } from '../../../generator/scenarios/timeline.js';
import { healthyRun } from '../../../generator/systems/healthy-run.js';
import { usersOnlyRuntime } from '../../../generator/verification/excerpts.js';
import { userRequests } from '../../../simulator/recording.js';
import { catalog } from '../../fixtures/scenarios.js';

const run = healthyRun(catalog.systems.kiosk);
const candidates = candidatesOf(run.system, faultsOf({ fault_sets: ['platform'] }, catalog));
const window = windowSchema.parse({ evidence_s: 300 });
const scenarios = Array.from({ length: 60 }, (_, round) =>
  drawScenario({
    key: `history ${round}`,
    run,
    candidates,
    window,
    frame: drawFrame(window, new Dice(`history ${round}`, 'frame')),
    difficulty: 'hard',
    workload: 'steady',
    subject: { component: 'gateway', fault: faultOf(catalog, 'zone-pinning') },
  }),
);

test("a component's versions go forward", () => {
  const numberOf = ({ summary }) => summary.match(/\d+/g).reduce((so, part) => 100 * so + Number(part), 0);
  const steps = scenarios.flatMap(({ changes }) => {
    const deploys = changes.filter(({ kind }) => kind === 'deploy');
    return deploys.flatMap((deploy) => {
      const next = deploys.find(({ component, timeUs }) => component === deploy.component && timeUs > deploy.timeUs);
      return next ? numberOf(next) - numberOf(deploy) : [];
    });
  });
  expect(steps.length).toBeGreaterThan(20);
  expect(Math.min(...steps)).toBeGreaterThan(0);
});

test('six suspects have their standing conditions and their changes, whether or not they are the cause', () => {
  for (const { standing, changes } of scenarios) {
    expect(new Set(standing.map(({ fault }) => fault)).size).toBe(6);
    for (const { fault, component, onsetUs } of standing) {
      const { change: kind } = faultOf(catalog, fault);
      if (kind) expect(changes).toContainEqual(expect.objectContaining({ component, kind, timeUs: onsetUs }));
    }
  }
});

test('a harmless change alters the requests after it, even where it replaces no pod', async () => {
  const bare = { ...scenarios[0], decoys: [], standing: [] };
  const flag = { ...bare.changes[0], timeUs: 20e6, component: 'gateway', kind: 'flag' };
  const totalsUs = async (changes) => {
    const requests = userRequests((await perform({ ...bare, changes }, null, usersOnlyRuntime(40e6))).recording);
    const total = (some) => some.reduce((sum, { durationUs }) => sum + durationUs, 0);
    return [requests.filter(({ startUs }) => startUs < 15e6), requests.filter(({ startUs }) => startUs > 20e6)].map(
      total,
    );
  };
  const [changed, unchanged] = [await totalsUs([flag]), await totalsUs([])];
  expect(changed[0]).toBe(unchanged[0]);
  expect(changed[1]).toBeGreaterThan(unchanged[1]);
});

test('harmless changes set the keys that harmful ones do, and their values are in force', () => {
  const changes = scenarios.flatMap((scenario) =>
    scenario.changes.filter(({ id }) => id !== scenario.injection.change),
  );
  const timeouts = changes.filter(({ diff }) => diff.some((entry) => entry.startsWith('client.timeout_ms')));
  expect(timeouts.length).toBeGreaterThan(0);
  for (const { diff, sideEffect } of timeouts) expect(diff.join()).toContain(`-> ${sideEffect.timeout.ms}`);
  expect(changes.flatMap(({ diff }) => diff)).toContain('secrets.version: 7 -> 8');
});
