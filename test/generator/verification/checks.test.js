import { expect, test } from 'vitest';
import { faultOf } from '../../../faults/catalog.js';
import { candidatesOf } from '../../../faults/eligibility.js';
import { loadMechanism } from '../../../faults/load-mechanisms.js';
import { captureEvidence } from '../../../generator/capture/evidence.js';
import { perform } from '../../../generator/scenarios/perform.js';
import { tryScenario } from '../../../generator/try-scenario.js';
import { verify } from '../../../generator/verification/checks.js';
import { attainments, binomialTail } from '../../../generator/verification/objectives.js';
import { SpanTable } from '../../../simulator/span-table.js';
import { runVirtual } from '../../../simulator/virtual/run-virtual.js';
import { catalog, shopScenario } from '../../fixtures/scenarios.js';

const attempt = (scenario) => tryScenario(scenario, { caseId: 'a', catalog, runtime: 'virtual' });
const failures = ({ checks }) => checks.filter(({ passed }) => !passed).map(({ check }) => check);
const detail = ({ checks }, name) => checks.find(({ check }) => check === name).detail;

const delay = shopScenario('pricing/network-delay');
const { onsetUs, windowEndUs } = delay.timeline;
const sound = await attempt(delay);
const alongside = (scenario, component, settings, fromUs = onsetUs) => ({
  ...scenario,
  decoys: [{ kind: 'slowdown', component, fromUs, toUs: windowEndUs, settings }],
});

/** Verifies the delay scenario with another mechanism in place of its own. */
async function withMechanism(apply) {
  const { recording: run } = await perform(delay, { params: {}, apply }, runVirtual);
  return verify({ ...sound, run, evidence: captureEvidence('a', delay, sound.candidates, run) });
}

test('a sound scenario passes all seven checks', () => {
  expect(sound.checks.map(({ check }) => check)).toEqual([
    'baseline',
    'effect',
    'impact',
    'cause',
    'label',
    'answerable',
    'recovery',
  ]);
  expect(failures(sound)).toEqual([]);
});

test('baseline rejects a system that was unhealthy before the onset', async () => {
  const trial = await attempt(alongside(delay, 'accounts', { exceptions: { share: 0.2 } }, 0));
  expect(failures(trial)[0]).toBe('baseline');
  expect(detail(trial, 'baseline')).toMatch(/Before the onset, .* bad requests/);
});

test('baseline rejects a run whose planned load did not arrive', () => {
  const spans = new SpanTable([...sound.run.spans].filter(({ trace }) => trace % 10 !== 0));
  expect(failures(verify({ ...sound, run: { ...sound.run, spans } }))).toEqual(['baseline']);
});

test('baseline rejects a target that fails a precondition', () => {
  const fault = {
    ...sound.cause.fault,
    preconditions: [{ metric: 'requests_per_s', stat: 'mean', instances: 'any', at: 'target', above: 500 }],
  };
  expect(detail(verify({ ...sound, cause: { component: 'pricing', fault } }), 'baseline')).toMatch(
    /precondition fails/,
  );
});

test('effect rejects a fault that does nothing', async () => {
  expect(failures(await withMechanism((target) => target.set({})))[0]).toBe('effect');
});

test('impact rejects a fault that nobody feels', async () => {
  expect(failures(await withMechanism((target) => target.set({ ingress: { delayMs: 65 } })))).toEqual(['impact']);
});

test('cause rejects a breach that a second cause brings about in the control too', async () => {
  const trial = await attempt(alongside(delay, 'payments', { exceptions: { share: 0.5 } }));
  expect(failures(trial)[0]).toBe('cause');
  expect(detail(trial, 'cause')).toMatch(/In the control, at worst checkout/);
});

test('label rejects a scenario in which another cause holds as well', async () => {
  const own = await loadMechanism(catalog, 'delay-packets');
  const verdict = await withMechanism(function* (target, params, level) {
    const undos = [yield* own.apply(target, params, level), yield* target.set({ gcPauseMs: 100 }, ['payments-0'])];
    return function* () {
      for (const undo of undos) yield* undo();
    };
  });
  expect(failures(verdict)[0]).toBe('label');
  expect(verdict.rivals).toEqual(['payments/gc-pauses']);
});

test.each([
  ['cart', 'network-delay'],
  ['pricing', 'packet-loss'],
])('label rejects the wrong label %s/%s', (component, fault) => {
  const verdict = verify({ ...sound, cause: { component, fault: faultOf(catalog, fault) } });
  expect(failures(verdict)).toContain('label');
  expect(verdict.rivals).toEqual(['pricing/network-delay']);
});

test('label rejects a fault that the catalog has twice', () => {
  const twin = { ...sound.cause.fault, id: 'twin' };
  const verdict = verify({ ...sound, candidates: candidatesOf(delay.system, [...catalog.faults, twin]) });
  expect(failures(verdict)).toEqual(['label', 'answerable']);
});

test('answerable rejects a case whose telling signal is taken away', async () => {
  expect(failures(verify({ ...sound, evidence: { ...sound.evidence, spans: [] } }))).toEqual(['answerable']);
  expect(failures(await attempt({ ...delay, blindSpots: [{ kind: 'no-spans', component: 'pricing' }] }))).toEqual([
    'answerable',
  ]);
});

test('answerable accepts another route when one signal is missing', async () => {
  const scenario = shopScenario('pricing/schema-mismatch');
  const trial = await attempt(scenario);
  const without = (...files) =>
    failures(
      verify({ ...trial, evidence: { ...trial.evidence, ...Object.fromEntries(files.map((file) => [file, []])) } }),
    );
  expect([without('logs'), without('spans'), without('logs', 'spans'), without('changes')]).toEqual([
    [],
    [],
    ['answerable'],
    ['answerable'],
  ]);
});

test('answerable tells events from the words in the files', async () => {
  const trial = await attempt(shopScenario('checkout/dns-failure'));
  const logs = trial.evidence.logs.map((line) => ({ ...line, message: line.message.replace('EAI_AGAIN', 'error') }));
  expect([failures(trial), failures(verify({ ...trial, evidence: { ...trial.evidence, logs } }))]).toEqual([
    [],
    ['answerable'],
  ]);
});

test('recovery rejects a fault that will not heal', async () => {
  const own = await loadMechanism(catalog, 'delay-packets');
  const verdict = await withMechanism(function* (target, params, level) {
    yield* own.apply(target, params, level);
    return function* () {};
  });
  expect(failures(verdict)).toEqual(['recovery']);
});

test('with no control, cause rejects a breach that outlasts the fault', async () => {
  const { recording: run } = await perform(
    { ...delay, injection: { ...delay.injection, removalUs: delay.timeline.endUs } },
    await loadMechanism(catalog, 'delay-packets'),
    runVirtual,
  );
  expect(failures(verify({ ...sound, run, control: null }))).toEqual(['cause', 'recovery']);
});

test('a case with no fault is rejected if users are hurt, or if a signature holds', async () => {
  const calm = shopScenario('batch-job');
  expect(failures(await attempt(calm))).toEqual([]);
  expect(failures(await attempt(alongside(calm, 'payments', { exceptions: { share: 0.3 } })))).toContain('impact');
  expect(failures(await attempt(alongside(calm, 'fulfilment', { gcPauseMs: 100 })))).toEqual(['label', 'answerable']);
});

test('the impact test is the exact binomial tail', () => {
  expect(binomialTail(10, 8, 0.5)).toBeCloseTo(56 / 1024, 12);
  expect(binomialTail(20, 1, 0.05)).toBeCloseTo(1 - 0.95 ** 20, 12);
  expect(binomialTail(0, 0, 0.05)).toBe(1);
  expect(binomialTail(100_000, 5001, 0.05)).toBeCloseTo(0.4962, 3);
});

test('a request that is still unanswered, and late already, counts as bad', () => {
  const hung = [0, 1e6, 2e6, 9.95e6].map((startUs) => ({
    instance: 'a',
    startUs,
    durationUs: 60e6,
    code: 'DEADLINE_EXCEEDED',
  }));
  expect(attainments(hung, [{ journey: 'a', latency_ms: 100, target: 0.95 }], 0, 10e6)).toMatchObject([
    { requests: 3, bad: 3, met: false },
  ]);
});

test('a mechanism that never returns is stopped', async () => {
  const endless = withMechanism(function* (target) {
    for (;;) yield* target.wait(5);
  });
  await expect(endless).rejects.toThrow(/never returns its undo/);
});
