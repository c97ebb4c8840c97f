import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { groupBy } from '../../../contract/group-by.js';
import { jaegerApi } from '../../../harness/serving/traces/jaeger-api.js';
import { tempoApi } from '../../../harness/serving/traces/tempo-api.js';
import { TraceStore } from '../../../harness/serving/traces/trace-store.js';
import { needs, testWith } from '../../fixtures/needs.js';
import { asker, listening, movedCase } from '../../fixtures/served-case.js';
import { startJaeger } from '../../fixtures/telemetry-servers.js';

const { evidence, clock } = await movedCase('mixed-versions');
const { spans } = evidence;
const store = new TraceStore(evidence);
const tempo = await listening('tempo', tempoApi(store, clock));
const jaeger = await listening('jaeger', jaegerApi(store, clock));
const traces = [...groupBy(spans, ({ trace_id }) => trace_id)];
const [startS, endS] = [clock.startUs / 1e6, clock.nowUs / 1e6];

// Each is a piece of TraceQL, and the same test on a span of the file.
const conditions = fc.tuple(fc.constantFrom(...spans), fc.nat(8)).map(([like, form]) => {
  const code = (span) => span.attributes?.['http.response.status_code'];
  return [
    [`resource.service.name = "${like.component}"`, (span) => span.component === like.component],
    [`.service.name !~ "${like.component[0]}.*"`, (span) => span.component[0] !== like.component[0]],
    [`name = ${JSON.stringify(like.name)}`, (span) => span.name === like.name],
    [`duration > ${Math.ceil(like.duration_ms)}ms`, (span) => span.duration_ms > Math.ceil(like.duration_ms)],
    ['status = error', (span) => span.status === 'error'],
    [`kind != ${like.kind}`, (span) => span.kind !== like.kind],
    ['span.http.response.status_code != 200', (span) => code(span) !== undefined && code(span) !== 200],
    ['span.db.system.name != nil', (span) => span.attributes?.['db.system.name'] !== undefined],
    ['event.exception.type =~ ".+"', (span) => span.events !== undefined],
  ][form];
});
const filters = fc.tuple(conditions, conditions, conditions, fc.nat(4)).map(
  ([[a, isA], [b, isB], [c, isC], form]) =>
    [
      [`{ ${a} }`, isA],
      [`{ ${a} && ${b} }`, (span) => isA(span) && isB(span)],
      [`{ ${a} && (${b} || ${c}) }`, (span) => isA(span) && (isB(span) || isC(span))],
      [`{ ${a} || ${b} && ${c} }`, (span) => (isA(span) || isB(span)) && isC(span)],
      [`{ !(${a}) && ${b} }`, (span) => !isA(span) && isB(span)],
    ][form],
);
const parentIn = (all, span) => all.find(({ span_id }) => span_id === span.parent_span_id);
const above = (all, span) => (parentIn(all, span) ? [parentIn(all, span), ...above(all, parentIn(all, span))] : []);
const queries = fc.tuple(filters, filters, fc.nat(5)).map(
  ([[a, isA], [b, isB], form]) =>
    [
      [a, (all) => all.filter(isA)],
      [`${a} && ${b}`, (all) => (all.some(isA) && all.some(isB) ? all.filter((span) => isA(span) || isB(span)) : [])],
      [`${a} || ${b}`, (all) => all.filter((span) => isA(span) || isB(span))],
      [`${a} > ${b}`, (all) => all.filter((span) => isB(span) && above(all, span).slice(0, 1).some(isA))],
      [`${a} >> ${b}`, (all) => all.filter((span) => isB(span) && above(all, span).some(isA))],
      [`${a} | count() > 2`, (all) => (all.filter(isA).length > 2 ? all.filter(isA) : [])],
    ][form],
);

test('random TraceQL finds the spans that a plain scan of the file does', async () => {
  let found = 0;
  const property = fc.asyncProperty(queries, async ([q, scan]) => {
    const { body } = await tempo.ask('/api/search', { q, limit: 1000, spss: 1000 });
    const given = body.traces.flatMap(({ traceID, spanSets }) =>
      spanSets[0].spans.map(({ spanID }) => `${traceID} ${spanID}`),
    );
    expect(given.sort()).toEqual(
      traces.flatMap(([id, all]) => scan(all).map(({ span_id }) => `${id} ${span_id}`)).sort(),
    );
    found += Number(given.length > 0);
  });
  await fc.assert(property, { seed: 17, numRuns: 200 });
  expect(found).toBeGreaterThan(70);
});

test("TraceQL's metrics count the spans, in a range after the case's end too", async () => {
  const q = '{ status = error } | count_over_time() by (resource.service.name)';
  const range = { q, start: startS + 9000, end: endS + 9000 };
  const failed = groupBy(
    spans.filter(({ status }) => status === 'error'),
    ({ component }) => component,
  );
  const expected = Array.from(failed, ([name, own]) => [name, own.length]).sort();
  const nameOf = ({ labels }) => labels[0].value.stringValue;
  const instant = (await tempo.ask('/api/metrics/query', range)).body.series;
  expect(instant.map((one) => [nameOf(one), one.value]).sort()).toEqual(expected);
  const { series } = (await tempo.ask('/api/metrics/query_range', { ...range, step: '50s' })).body;
  expect(series.map((one) => [nameOf(one), one.samples.reduce((n, { value }) => n + value, 0)]).sort()).toEqual(
    expected,
  );
  const longest = await tempo.ask('/api/metrics/query', { q: '{} | quantile_over_time(duration, .5, 1)' });
  expect(longest.body.series[1].value).toBeCloseTo(Math.max(...spans.map((span) => span.duration_ms)) / 1000);
});

test.each([
  ['/api/metrics/query', '{} | histogram_over_time(duration)', 'histogram_over_time()'],
  ['/api/search', '{ link.a = 1 }', 'the field link.a'],
])('%s refuses %s as our gap', async (path, q, missing) => {
  expect((await tempo.ask(path, { q })).status).toBe(400);
  expect(tempo.asked.at(-1).unsupported).toBe(`tempo: ${missing}`);
});

test.each(['{ duration > "1ms" }', '{ name =~ 5 }', '{ name }', '{ status = "error" }'])(
  '%s is ill typed',
  async (q) => {
    expect(await tempo.ask('/api/search', { q })).toEqual({
      status: 400,
      body: expect.stringContaining('invalid TraceQL'),
    });
  },
);

test('what Tempo takes and the grammar does not is read too', async () => {
  const { body } = await tempo.ask('/api/search', { q: '{ nestedSetParent<0 && duration < 1m30s }', limit: 1000 });
  expect(body.traces).toHaveLength(spans.filter((span) => !span.parent_span_id && span.duration_ms < 90_000).length);
});

/** Jaeger takes no other kind from Zipkin's format but as a tag. */
const isRpc = ({ kind }) => kind === 'client' || kind === 'server';

/** A span of the file, as a client would send it to Jaeger. */
const asZipkin = (span) => ({
  traceId: span.trace_id,
  id: span.span_id,
  parentId: span.parent_span_id ?? undefined,
  name: span.name,
  kind: isRpc(span) ? span.kind.toUpperCase() : undefined,
  timestamp: 1000 * Date.parse(span.start) + Number(span.start.slice(23, 26)),
  duration: Math.round(1000 * span.duration_ms),
  localEndpoint: { serviceName: span.component },
  tags: {
    ...(!isRpc(span) && { 'span.kind': span.kind }),
    ...(span.peer && { 'peer.service': span.peer }),
    ...(span.status === 'error' && { error: 'true' }),
  },
});

testWith(needs.jaeger())("Jaeger's replies are those of a real Jaeger that holds the same spans", async () => {
  const { url, zipkin } = await startJaeger();
  const real = asker(url);
  await fetch(zipkin, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(spans.slice(0, 1500).map(asZipkin)),
  });
  const sent = spans.slice(0, 1500);
  const ours = await listening('jaeger', jaegerApi(new TraceStore({ spans: sent }), clock));
  const ids = [...new Set(sent.map(({ trace_id }) => trace_id))];
  const held = async () =>
    (
      await real(
        '/api/traces',
        ids.map((id) => ['traceID', id]),
      )
    ).body.data?.flatMap((trace) => trace.spans).length;
  await vi.waitUntil(async () => (await held()) === sent.length, { timeout: 60_000 });

  const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();
  const essence = ({ traceID, spans: own, processes, ...rest }) => [
    traceID,
    Object.keys(rest),
    sorted(
      own.map(({ spanID, operationName, references, startTime, duration, processID, tags }) => [
        ...[spanID, operationName, references, startTime, duration, processes[processID].serviceName],
        sorted(tags.filter(({ key }) => ['span.kind', 'error', 'peer.service'].includes(key))),
      ]),
    ),
  ];
  async function expectSame(path, params, each = (item) => item) {
    const [a, b] = (await Promise.all([ours.ask, real].map((ask) => ask(path, params)))).map(({ status, body }) => ({
      ...body,
      status,
      data: body.data && sorted(body.data.map(each)),
    }));
    expect(a, `${path} ${JSON.stringify(params)}`).toEqual(b);
  }
  const range = { start: clock.startUs, end: clock.nowUs, limit: 1000 };
  await expectSame('/api/services');
  await expectSame('/api/services/gateway/operations');
  await expectSame('/api/operations', { service: 'gateway', spanKind: 'client' });
  await expectSame('/api/dependencies', { endTs: clock.nowUs / 1000, lookback: 3_600_000 });
  await expectSame(`/api/traces/${ids[0]}`, {}, essence);
  await expectSame('/api/traces/abc');
  await expectSame('/api/traces');
  for (const like of fc.sample(fc.constantFrom(...sent), { seed: 17, numRuns: 12 })) {
    for (const more of [
      { operation: like.name },
      { minDuration: `${like.duration_ms}ms` },
      { tags: '{"error":"true"}' },
      { tag: `peer.service:${like.peer}` },
    ])
      await expectSame('/api/traces', { service: like.component, ...range, ...more }, essence);
  }
});

test("Jaeger's search slides back too", async () => {
  const search = (laterUs) =>
    jaeger.ask('/api/traces', { service: 'gateway', start: clock.nowUs - 3e7 + laterUs, end: clock.nowUs + laterUs });
  const { body } = await search(0);
  expect(body.data.length).toBeGreaterThan(0);
  expect((await search(36e8)).body).toEqual(body);
});
