import { describe, expect } from 'vitest';
import { METRIC_NAMES } from '../../contract/metrics.js';
import { runDocker } from '../../docker/run-docker.js';
import { telemetryOf } from '../../generator/capture/telemetry.js';
import { runVirtual } from '../../simulator/virtual/run-virtual.js';
import { needs, testWith } from '../fixtures/needs.js';
import { SECOND, spell, stageOf } from './fixtures/stages.js';

// One run holds every trial, each on a component of its own: healthy until 8 s, changed until 22 s, then healed.
const calling = (peer) => ({ operations: { get: { calls: [`${peer}.get`] } }, client: { retries: 0 } });
const components = {
  front: { ...calling('store'), replicas: 2 },
  store: { kind: 'database', operations: { get: { cpu_ms: 10, wait_ms: 20, spread: 0 } } },
  throttled: { operations: { get: { cpu_ms: 20, spread: 0 } } },
  frozen: {},
  caller: calling('stopped'),
  stopped: {},
  leaking: { memory_limit_mb: 200 },
  crashing: {},
  delayed: {},
  throwing: {},
};
const journeys = Object.keys(components).filter((name) => name !== 'store' && name !== 'stopped');
const stage = stageOf(components, journeys, 44);
const [BEFORE, DURING, AFTER] = [
  [0, 6],
  [13, 19],
  [38, 44],
];

const scripts = (moments) => [
  spell('throttled', 8, 22, { cpuLimitCores: 0.03 }),
  spell('frozen', 8, 22, { frozen: true }),
  spell('stopped', 8, 22, { running: false }),
  spell('leaking', 8, 22, { leakMbPerS: 20 }),
  spell('crashing', 8, 11, { exitAfterS: 5 }),
  spell('delayed', 8, 22, { ingress: { delayMs: 1000 } }),
  spell('throwing', 8, 22, { exceptions: { share: 1 } }),
  (function* () {
    const { nowUs, samples } = yield { kind: 'sleep', untilUs: 20 * SECOND };
    moments.push({ nowUs, latestUs: samples.at(-1).timeUs });
  })(),
];

const within = (timeUs, [fromS, toS]) => timeUs > fromS * SECOND && timeUs <= toS * SECOND;
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const distinct = (values) => [...new Set(values)];

async function record(runtime) {
  const moments = [];
  const { samples, logs, spans: table } = telemetryOf(await runtime(stage, scripts(moments)));
  const spans = [...table];
  const visits = (journey, period) => spans.filter((span) => span.instance === journey && within(span.startUs, period));
  return {
    moments,
    samples,
    spans,
    codes: (journey, period) => distinct(visits(journey, period).map(({ code }) => code)),
    medianMs: (journey, period) => median(visits(journey, period).map(({ durationUs }) => durationUs / 1000)),
    said: (component) => logs.filter((line) => line.component === component),
    metric: (component, name, period) =>
      samples
        .filter(({ instance, timeUs }) => instance === `${component}-0` && within(timeUs, period))
        .map(({ values }) => values[METRIC_NAMES.indexOf(name)]),
  };
}

describe.each([
  ['virtual', runVirtual, false],
  ['docker', runDocker, needs.docker()],
])('the %s runtime', (_name, runtime, missing) => {
  let recorded;
  const law = (name, check) =>
    testWith(missing)(name, async () => {
      recorded ??= record(runtime);
      check(await recorded);
    });

  law('makes the planned requests, with the same spans and rows on either runtime', ({ spans, samples }) => {
    const reference = runVirtual(stage, []);
    const shape = (all) =>
      all
        .filter(({ component, instance }) => ['front', 'store'].includes(component) || instance === 'front')
        .map(({ startUs, durationUs, ...rest }) => JSON.stringify(rest))
        .sort();
    expect(shape(spans).length).toBeGreaterThan(400);
    expect(shape(spans)).toEqual(shape([...reference.spans]));
    const rows = (all) => all.map(({ timeUs, instance }) => `${timeUs} ${instance}`);
    expect(rows(samples)).toEqual(rows(reference.samples));
  });

  law('keeps one clock, so that an answer lies within its call', ({ spans }) => {
    const calls = new Map(spans.filter(({ peer }) => peer === 'store').map((span) => [span.id, span]));
    const answers = spans.filter(({ component }) => component === 'store');
    expect(answers.length).toBeGreaterThan(100);
    for (const { parent, startUs, durationUs } of answers) {
      const call = calls.get(parent);
      expect(durationUs).toBeGreaterThanOrEqual(30_000);
      expect(startUs).toBeGreaterThan(call.startUs);
      expect(startUs + durationUs).toBeLessThan(call.startUs + call.durationUs);
    }
  });

  law('measures the requests, CPU and memory of an instance', ({ metric, spans }) => {
    const served = spans.filter(({ component }) => component === 'store').length;
    expect(mean(metric('store', 'requests_per_s', [0, 44]))).toBeCloseTo(served / 44, 0);
    expect(mean(metric('store', 'cpu_cores', [0, 44]))).toBeGreaterThan((0.009 * served) / 44);
    expect(Math.abs(median(metric('store', 'memory_mb', [0, 44])) - 93)).toBeLessThan(6);
  });

  law('resumes a script with the time and the samples so far', ({ moments: [{ nowUs, latestUs }] }) => {
    expect(nowUs).toBeGreaterThanOrEqual(20 * SECOND);
    expect(within(latestUs, [10, nowUs / SECOND + 1])).toBe(true);
  });

  law('queues requests inside an instance that is under a CPU limit', ({ metric, medianMs }) => {
    expect(mean(metric('throttled', 'cpu_cores', DURING))).toBeLessThan(0.04);
    expect(mean(metric('throttled', 'cpu_throttled_ratio', DURING))).toBeGreaterThan(0.5);
    expect(Math.max(...metric('throttled', 'workers_busy', DURING))).toBeGreaterThan(5);
    expect(medianMs('throttled', DURING)).toBeGreaterThan(1500);
    expect(medianMs('throttled', AFTER)).toBeLessThan(750);
  });

  law('lets calls to a frozen instance time out, while the platform still sees it', ({ codes, metric }) => {
    expect(codes('frozen', DURING)).toEqual(['DEADLINE_EXCEEDED']);
    expect(distinct(metric('frozen', 'up', DURING))).toEqual([0]);
    expect(Math.min(...metric('frozen', 'memory_mb', DURING))).toBeGreaterThan(80);
  });

  law('refuses calls to a stopped instance at once, and counts no restart', ({ medianMs, metric, said }) => {
    const complaints = said('caller').filter(({ peer, timeUs }) => peer === 'stopped' && within(timeUs, DURING));
    expect(distinct(complaints.map(({ message }) => message))).toEqual([
      'call to stopped get failed: connect ECONNREFUSED',
    ]);
    expect(medianMs('caller', DURING)).toBeLessThan(750);
    expect(distinct(metric('stopped', 'memory_mb', DURING))).toEqual([null]);
    expect(distinct(metric('stopped', 'restarts_total', AFTER))).toEqual([0]);
  });

  law('starts a stopped instance after its startup time, and its callers find it', ({ said, spans }) => {
    const starts = said('stopped').filter(({ message }) => message === 'listening for requests');
    expect(starts).toHaveLength(2);
    expect(starts[1].timeUs).toBeGreaterThan(24.9 * SECOND);
    const served = spans.find(({ component, startUs }) => component === 'stopped' && startUs >= starts[1].timeUs);
    expect(served.startUs - starts[1].timeUs).toBeLessThan(3 * SECOND);
  });

  law('kills an instance at its memory limit, and keeps the spans that it had finished', ({ metric, spans }) => {
    expect(Math.max(...metric('leaking', 'memory_mb', [8, 22]))).toBeGreaterThan(140);
    expect(Math.max(...metric('leaking', 'memory_mb', [0, 44]))).toBeLessThanOrEqual(200);
    expect(Math.min(...metric('leaking', 'restarts_total', AFTER))).toBeGreaterThanOrEqual(1);
    const answered = new Set(spans.filter(({ component }) => component === 'leaking').map(({ parent }) => parent));
    expect(spans.filter(({ peer, code, id }) => peer === 'leaking' && !code && !answered.has(id))).toEqual([]);
  });

  law('restarts an instance that exits, and keeps its last words', ({ metric, said }) => {
    const lines = said('crashing');
    const last = lines.findIndex(({ message }) => message.endsWith('shutting down'));
    expect(lines[last + 1].message).toBe('listening for requests');
    expect(lines[last + 1].timeUs - lines[last].timeUs).toBeGreaterThan(2.9 * SECOND);
    expect(distinct(metric('crashing', 'restarts_total', AFTER))).toEqual([1]);
  });

  law('passes settings on to the service code', ({ codes, medianMs, metric, said }) => {
    expect(medianMs('delayed', DURING)).toBeGreaterThan(900);
    expect(medianMs('delayed', AFTER)).toBeLessThan(750);
    expect(codes('throwing', DURING)).toEqual(['INTERNAL']);
    expect(mean(metric('throwing', 'errors_per_s', DURING))).toBeGreaterThan(2);
    expect(said('throwing').some(({ level, trace }) => level === 'error' && trace >= 0)).toBe(true);
  });

  law('serves every journey before a change, and again after it is undone', ({ codes }) => {
    for (const journey of journeys) {
      expect([journey, codes(journey, BEFORE), codes(journey, AFTER)]).toEqual([journey, [null], [null]]);
    }
  });
});
