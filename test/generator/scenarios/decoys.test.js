import { expect, test } from 'vitest';
import { meanOrNull } from '../../../contract/averages.js';
import { valuesOf } from '../../../faults/signatures/measures.js';
import { tryScenario } from '../../../generator/try-scenario.js';
import { catalog, shopScenario } from '../../fixtures/scenarios.js';

const attempt = (scenario) => tryScenario(scenario, { caseId: 'a', catalog, runtime: 'virtual' });
const failures = ({ checks }) => checks.filter(({ passed }) => !passed);

test.each([
  ['batch-job', { cpu_cores: 0.05 }],
  ['bulk-export', { latency_p95_ms: 3000, workers_busy: 3, queue_depth: 1 }],
  ['crashing-sidecar', { restarts_total: 1 }],
  ['crawler', { errors_per_s: 1 }],
  ['failing-uploads', { outbound_errors_per_s: 2, retries_per_s: 1 }],
])('%s is loud in its gauges, hurts no journey and matches no signature', async (kind, rises) => {
  const scenario = shopScenario(kind);
  const [decoy] = scenario.decoys;
  const trial = await attempt(scenario);
  expect(failures(trial)).toEqual([]);
  const own = trial.run.samples.filter(({ component }) => component === decoy.component);
  const before = own.filter(({ timeUs }) => timeUs < decoy.fromUs);
  const during = own.filter(({ timeUs }) => timeUs > decoy.fromUs + 15e6 && timeUs <= decoy.toUs);
  for (const [metric, least] of Object.entries(rises)) {
    expect(meanOrNull(valuesOf(during, metric)) - meanOrNull(valuesOf(before, metric)), metric).toBeGreaterThan(least);
  }
});

test('a crashing sidecar fails every scrape to the end of the window, and is not taken for the cause', async () => {
  const scenario = shopScenario('pricing/crash-loop');
  const { onsetUs, windowEndUs } = scenario.timeline;
  const settings = { sidecarCrashEveryS: 8 };
  const decoys = [{ kind: 'crashing-sidecar', component: 'accounts', fromUs: onsetUs, toUs: windowEndUs, settings }];
  const trial = await attempt({ ...scenario, decoys });
  expect(failures(trial)).toEqual([]);
  const up = (fromUs, toUs) =>
    new Set(
      valuesOf(
        trial.run.samples.filter(
          ({ component, timeUs }) => component === 'accounts' && timeUs > fromUs && timeUs <= toUs,
        ),
        'up',
      ),
    );
  expect([up(0, onsetUs - 1), up(onsetUs, windowEndUs), up(windowEndUs, Infinity)]).toEqual([
    new Set([1]),
    new Set([0]),
    new Set([1]),
  ]);
});

test('a crash loop is still told by its logs where the process starts at once', async () => {
  const scenario = structuredClone(shopScenario('pricing/crash-loop'));
  scenario.system.components.pricing.startup_s = 0.5;
  const { checks } = await attempt(scenario);
  expect(checks.find(({ check }) => check === 'effect')).toMatchObject({
    passed: true,
    detail: expect.stringContaining('via logs'),
  });
});
