import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { importCases } from '../../api/index.js';
import { listFiles } from '../../contract/integrity.js';
import { seriesOf } from '../../contract/metrics.js';
import { incidentImporter, START_S, writeIncident } from '../fixtures/incident-files.js';
import { needs, testWith } from '../fixtures/needs.js';
import {
  lokiAnswers,
  startJaeger,
  startPrometheus,
  startScripted,
  tempoAnswers,
} from '../fixtures/telemetry-servers.js';
import { workspace } from '../fixtures/workspace.js';

const path = workspace();
const importing = incidentImporter(path);
const asking = (query, options) => importing({}, { queries: [query] }, options);
const range = (length) => Array.from({ length }, (_, i) => i);
const TOKEN = 'opaque-0123456789';
afterEach(() => vi.unstubAllEnvs());

testWith(needs.prometheus())('a real Prometheus gives every point once, past its limit on samples', async () => {
  const samples = ['api', 'web'].flatMap((job) =>
    range(361).map((i) => `work{job="${job}",note="a&b #c"} ${i} ${START_S + 10 * i}`),
  );
  const prometheus = await startPrometheus(path('prometheus'), samples.join('\n'), ['--query.max-samples=200']);
  const whole = await fetch(
    `${prometheus}/api/v1/query_range?query=work&start=${START_S}&end=${START_S + 3600}&step=10`,
  );
  expect(whole.status).toBe(422);
  const { evidence, summary } = await asking({
    prometheus,
    query: 'sum by (job) (work{note="a&b #c"}) + 1',
    metric: 'work',
    step_s: 10,
  });
  expect(seriesOf(evidence.metrics).map(({ component, values }) => [component, values])).toEqual(
    ['api', 'web'].map((job) => [job, range(361).map((i) => i + 1)]),
  );
  expect(summary.files).toMatchObject([{ format: 'prometheus', kept: 722, outside_window: 0 }]);
  await expect(asking({ prometheus, query: 'sum(' })).rejects.toThrow(/query 1 .* answered 400 .*parse error/);
  await expect(asking({ prometheus: `${prometheus}/wrong`, query: 'work' })).rejects.toThrow(
    /404.*Is the address right/,
  );
});

testWith(needs.jaeger())('a real Jaeger gives every trace once, however few a reply holds', async () => {
  const { url: jaeger, zipkin } = await startJaeger();
  // The first twelve begin in one instant, which no halving of the range can split.
  const spans = range(60).flatMap((i) => {
    const span = { traceId: (i + 1).toString(16).padStart(32, '0'), kind: 'SERVER', name: 'get', duration: 4000 };
    const timestamp = (START_S + 59 * Math.max(i, 11)) * 1e6;
    return [
      { ...span, id: '1'.padStart(16, '0'), timestamp, localEndpoint: { serviceName: 'web' } },
      {
        ...span,
        id: '2'.padStart(16, '0'),
        parentId: '1'.padStart(16, '0'),
        timestamp,
        localEndpoint: { serviceName: 'api' },
      },
    ];
  });
  await fetch(zipkin, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(spans) });
  await vi.waitUntil(
    async () => {
      const { data } = await (
        await fetch(`${jaeger}/api/traces?service=web&start=1&end=${(START_S + 3600) * 1e6}&limit=99`)
      ).json();
      return data?.flatMap((trace) => trace.spans).length === 120;
    },
    { timeout: 60_000 },
  );
  const { evidence, summary } = await asking({ jaeger, page_size: 8 });
  expect([summary.rows.kept, summary.rows.copies, new Set(evidence.spans.map((span) => span.trace_id)).size]).toEqual([
    120, 0, 60,
  ]);
  expect(evidence.topology.calls).toEqual([{ from: 'web', to: 'api' }]);
  await expect(asking({ jaeger, service: 'wbe' })).rejects.toThrow('Did you mean "web"?');
});

const entries = range(101).map((i) => ({
  app: i % 2 ? 'api' : 'web',
  // Three lines an instant, so that pages end among them. The last is at the window's very end.
  ns: BigInt(START_S + (i === 100 ? 3600 : 100 * Math.floor(i / 3))) * 10n ** 9n,
  line: `level=warn msg="line ${i}"`,
}));
const limits = { maxEntries: 10n, maxRangeNs: 1000n * 10n ** 9n };

test("Loki's pages give every line once, within its limits on lines and range", async () => {
  const { url: loki } = await startScripted(lokiAnswers(entries, limits));
  const { evidence } = await asking({ loki, query: '{app=~".+"}' });
  expect(evidence.logs.map((l) => `${l.component} ${l.level} ${l.message}`).sort()).toEqual(
    entries.map(({ app }, i) => `${app} warn line ${i}`).sort(),
  );
  await expect(asking({ loki, query: '{app=~".+"}', page_size: 2 })).rejects.toThrow(/cannot page among them/);
});

test("a LogQL query for a metric is fetched as Prometheus's are", async () => {
  const { url: loki } = await startScripted(({ params }) => {
    const values = [[Number(params.start.slice(0, -9)), '4']];
    return [200, { data: { resultType: 'matrix', result: [{ metric: { app: 'api' }, values }] } }];
  });
  const { evidence } = await asking({
    loki,
    query: 'sum by (app) (rate({app="api"}[1m]))',
    metric: 'lines',
    step_s: 600,
    page_size: 3,
  });
  expect(evidence.metrics.rows.map(({ time }) => time.slice(11, 16))).toEqual(['10:00', '10:30', '11:00']);
});

test("Tempo's searches give every trace once, the same each time, and a lost one is named", async () => {
  const traces = range(50).map((i) => ({ id: (i + 1).toString(16), s: START_S + 70 * Math.max(i, 2), lost: i === 9 }));
  const { url: tempo } = await startScripted(tempoAnswers(traces, { maxLimit: 8 }));
  const options = {
    path: writeIncident(path('tempo'), {}, { queries: [{ tempo }] }),
    format: 'incident',
    out: path('tempo-bed'),
  };
  const { rows, files } = await importCases(options);
  expect(rows).toMatchObject({ kept: 49, copies: 0, unread_rows: [{ at: 'a'.padStart(32, '0') }] });
  expect(files[0].sample).toContain('api get took 5 ms');
  expect(await importCases(options)).toMatchObject({ unchanged: 1 });
});

test('a token comes from the environment, goes to its server, and is neither stored nor shown', async () => {
  vi.stubEnv('LOGS_TOKEN', `${TOKEN}\n`);
  const answers = lokiAnswers([{ ...entries[1], line: `saw ${TOKEN}` }], limits);
  const { url: loki, requests } = await startScripted((request) =>
    request.headers['x-scope-orgid'] === 'shop'
      ? answers(request)
      : [401, `no org for ${request.headers.authorization}`],
  );
  const query = { loki, query: '{app="api"}', token_env: 'LOGS_TOKEN' };
  const { summary, notices } = await asking({ ...query, tenant: 'shop' });
  expect(requests[0].headers.authorization).toBe(`Bearer ${TOKEN}`);
  const stored = listFiles(summary.testbed).map((file) =>
    (file.endsWith('.gz') ? gunzipSync : String)(readFileSync(`${summary.testbed}/${file}`)),
  );
  expect([...stored, JSON.stringify([summary, notices])].join()).not.toContain(TOKEN);
  await expect(asking({ ...query, user: '42' })).rejects.toThrow(
    '401 to /loki/api/v1/query_range: "no org for Basic [redacted]"',
  );
  expect(requests.at(-1).headers.authorization).toBe(`Basic ${btoa(`42:${TOKEN}`)}`);
});

test('a short password is not shown either, however the server spells it', async () => {
  vi.stubEnv('LOGS_TOKEN', 'a/b+c');
  const { url: loki } = await startScripted(() => [401, 'not a/b+c or a%2Fb%2Bc']);
  await expect(asking({ loki, query: '{a="b"}', token_env: 'LOGS_TOKEN' })).rejects.toThrow(
    '"not [redacted] or [redacted]"',
  );
});

test('HTTP_PROXY carries a query', async () => {
  const proxy = await startScripted(lokiAnswers(entries, limits));
  for (const name of Object.keys(process.env).filter((one) => /_proxy$/i.test(one))) vi.stubEnv(name, '');
  vi.stubEnv('HTTP_PROXY', proxy.url);
  const { summary } = await asking({ loki: 'http://logs.invalid', query: '{a="b"}' });
  expect([summary.rows.kept, proxy.requests[0].headers.host]).toEqual([101, 'logs.invalid']);
});

test.each([
  'the query would read too many bytes (query: 9GB, limit: 1GB)',
  'the query hit the max number of chunks limit (limit: 20 chunks)',
  'limit reached while evaluating the query',
])('Loki is asked for a shorter range when it says: %s', async (said) => {
  const answers = lokiAnswers(entries, limits);
  const { url: loki } = await startScripted((request, count) => (count === 1 ? [400, said] : answers(request)));
  expect((await asking({ loki, query: '{a="b"}' })).summary.rows.kept).toBe(101);
});

test('a redirect is not followed', async () => {
  const other = await startScripted(() => [200, {}]);
  const { url } = await startScripted(() => [302, '', { location: `${other.url}/login?state=1` }]);
  await expect(asking({ prometheus: url, query: 'up' })).rejects.toThrow(`redirects to ${other.url}/login, which`);
  expect(other.requests).toEqual([]);
});

test('a busy server is asked again when it says, and not for ever', async () => {
  const [busy, answers] = [[429, 'slow down', { 'retry-after': '0' }], lokiAnswers(entries, limits)];
  const sometimes = await startScripted((request, count) => (count % 3 ? busy : answers(request)));
  expect((await asking({ loki: sometimes.url, query: '{a="b"}' })).summary.rows.kept).toBe(101);
  const always = await startScripted(() => busy);
  const incident = writeIncident(path('busy'), {}, { queries: [{ loki: always.url, query: '{a="b"}' }] });
  await expect(importCases({ path: incident, format: 'incident', out: path('busy-bed') })).rejects.toMatchObject({
    name: 'IncompleteError',
  });
  expect([always.requests.length, existsSync(path('busy-bed'))]).toEqual([6, false]);
});

test.each([
  [() => ({ query: 'up' }), /needs the address of one of/],
  [(url) => ({ prometheus: url }), /needs a "query"/],
  [(url) => ({ prometheus: url.slice(7), query: 'up' }), /must begin with http/],
  [(url) => ({ prometheus: url.replace('//', `//me:${TOKEN}@`), query: 'up' }), /may hold no user/],
  [(url) => ({ jaeger: url, query: 'up' }), /takes a "service"/],
  [(url) => ({ tempo: url, token_env: 'NOT_SET_ANYWHERE' }), /NOT_SET_ANYWHERE is not set/],
  [(url) => ({ tempo: url, token_env: TOKEN }), /not the token itself/],
  [(url) => ({ tempo: url, tenant: 'a\r\nx-admin: 1' }), /one line of ASCII/],
])('a wrong query is refused before anything is sent: %#', async (queryOf, message) => {
  const { url, requests } = await startScripted(() => [200, {}]);
  const error = await asking(queryOf(url)).catch((error) => error);
  expect(error.message).toMatch(message);
  expect([error.message.includes(TOKEN), requests]).toEqual([false, []]);
});
