import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deadlineIn } from '../../../harness/serving/deadline.js';
import { lokiApi } from '../../../harness/serving/loki/loki-api.js';
import { CaseClock } from '../../../harness/serving/times.js';
import { listening, movedCase } from '../../fixtures/served-case.js';

const { evidence, clock } = await movedCase('mixed-versions');
const { ask, asked } = await listening('loki', lokiApi(evidence, clock));
const [startS, endS] = [clock.startUs / 1e6, clock.nowUs / 1e6];
const own = evidence.logs.filter(({ attributes }) => !attributes?.source);
const names = [...new Set(own.map(({ component }) => component))];
const words = [...new Set(own.flatMap(({ message }) => message.match(/[a-z]{5,}/g) ?? []))];
const quoted = JSON.stringify;

// Each is a piece of LogQL, and the same test on a line of the file.
const selectors = fc.tuple(fc.constantFrom(...names), fc.constantFrom(...names), fc.nat(3)).map(
  ([a, b, form]) =>
    [
      [`{container="${a}"}`, (line) => line.component === a],
      [`{container=~"${a}|${b}"}`, (line) => [a, b].includes(line.component)],
      [`{pod=~".+", service_name!="${a}"}`, (line) => line.component !== a],
      [`{pod=~".+", container!~"${a[0]}.*"}`, (line) => line.component[0] !== a[0]],
    ][form],
);
const filters = fc.tuple(fc.constantFrom(...words), fc.constantFrom(...words), fc.nat(6)).map(
  ([a, b, form]) =>
    [
      [`|= ${quoted(a)}`, ({ message }) => message.includes(a)],
      [`!= ${quoted(a)}`, ({ message }) => !message.includes(a)],
      [`|= "${a}" or "${b}"`, ({ message }) => message.includes(a) || message.includes(b)],
      [`|~ \`(?i)${a.toUpperCase()}|\\d{7}\``, ({ message }) => new RegExp(`${a}|\\d{7}`, 'i').test(message)],
      [`!~ "${a}.*${b}"`, ({ message }) => !new RegExp(`${a}.*${b}`).test(message)],
      ['| detected_level =~ "warn|error"', ({ level }) => level === 'warn' || level === 'error'],
      [
        `| regexp "duration_ms\\\\W+(?P<took>\\\\d+)" | took > ${a.length}`,
        ({ message }) => /duration_ms\W+(\d+)/.exec(message)?.[1] > a.length,
      ],
    ][form],
);
const queries = fc.tuple(selectors, fc.array(filters, { maxLength: 2 })).map(([selector, more]) => ({
  text: [selector, ...more].map(([text]) => text).join(' '),
  lines: own.filter((line) => [selector, ...more].every(([, holds]) => holds(line))),
}));
const secondsOf = ({ time }) => Date.parse(time) / 1000;
const SEEDED = { seed: 17, numRuns: 150 };

test('random log queries give what a plain scan of the file does', async () => {
  let found = 0;
  const property = fc.asyncProperty(queries, fc.nat(120), async ({ text, lines }, skipS) => {
    const { body } = await ask('/loki/api/v1/query_range', {
      query: text,
      start: startS + skipS,
      end: endS,
      limit: 5000,
    });
    const expected = lines.filter((line) => secondsOf(line) >= startS + skipS && secondsOf(line) < endS);
    const given = body.data.result.flatMap(({ stream, values }) =>
      values.map(([ns, line]) => `${ns} ${stream.pod} ${line}`),
    );
    expect(given.sort()).toEqual(
      expected.map((line) => `${Date.parse(line.time)}000000 ${line.instance} ${line.message}`).sort(),
    );
    found += Number(given.length > 0);
  });
  await fc.assert(property, SEEDED);
  expect(found).toBeGreaterThan(50);
});

test('random metric queries count what a plain scan does', async () => {
  const property = fc.asyncProperty(queries, fc.integer({ min: 5, max: 90 }), async ({ text, lines }, rangeS) => {
    const query = `sum by (container) (rate(${text} [${rangeS}s])) * ${rangeS}`;
    const { body } = await ask('/loki/api/v1/query_range', { query, start: endS - 120, end: endS, step: '40s' });
    const given = body.data.result.flatMap(({ metric, values }) =>
      values.map(([s, n]) => `${metric.container} ${s} ${Math.round(n)}`),
    );
    const expected = names.flatMap((name) =>
      [120, 80, 40, 0].flatMap((backS) => {
        const inStep = (line) => secondsOf(line) > endS - backS - rangeS && secondsOf(line) <= endS - backS;
        const { length } = lines.filter((line) => line.component === name && inStep(line));
        return length > 0 ? `${name} ${endS - backS} ${length}` : [];
      }),
    );
    expect(given.sort()).toEqual(expected.sort());
  });
  await fc.assert(property, SEEDED);
});

test("a range after the case's end has its last lines, whose own text has the same time", async () => {
  const lines = (start, end) =>
    ask('/loki/api/v1/query_range', { query: '{pod=~".+"} |~ `^20\\d\\d-`', start, end, limit: 20 });
  const { body } = await lines(new Date(1000 * (endS + 3600)).toISOString(), `${endS + 3660}000000000`);
  expect(body).toEqual((await lines(endS - 60, endS)).body);
  const values = body.data.result.flatMap((stream) => stream.values);
  expect(values).toHaveLength(20);
  for (const [ns, line] of values)
    expect(line.slice(0, 19).replace(' ', 'T')).toBe(new Date(ns / 1e6).toISOString().slice(0, 19));
});

test('a start with no end stays where it is, however late it is asked', () => {
  const old = new CaseClock({ start: '2020-01-01T00:00:00Z', end: '2020-01-01T00:20:00Z' });
  expect(old.range(old.startUs + 5, undefined)).toEqual([old.startUs + 5, old.nowUs]);
});

const SAMPLE = [
  '{"level":"error","http":{"status":503},"took":"1.5s","tags":["a"],"pod":"x"}',
  '{"level":"info","http":{"status":200},"took":"20ms"}',
  'level=warn msg="disk \\"a\\" full" size=2KB',
];
const logs = SAMPLE.map((message, i) => ({
  time: new Date(1000 * (endS - 30 + i)).toISOString(),
  component: 'web',
  instance: 'web-0',
  level: 'info',
  message,
}));
const small = await listening('loki', lokiApi({ logs, changes: [] }, clock));

test.each([
  ['| json | http_status >= 500 and __error__="" | line_format "{{.level}} {{.pod_extracted}}"', ['error x']],
  ['| json t="took", s="http.status" | t < 1s | line_format "{{ .s }}"', ['200']],
  ['| json | __error__ = "JSONParserErr" | line_format "bad"', ['bad']],
  ['| logfmt | size > 1KB | label_format said=msg | line_format "{{.said}}{{.msg}}"', ['disk "a" full']],
  ['| pattern "level=<l> <_>" | l != "" | line_format "{{.l}}"', ['warn']],
  [
    '|> "<_>status<_>" | json | level="info" or level="error" and http_status=503 | line_format "{{.level}}"',
    ['error', 'info'],
  ],
])('{app="web"} %s', async (pipeline, expected) => {
  const { body } = await small.ask('/loki/api/v1/query_range', {
    query: `{app="web"} ${pipeline}`,
    direction: 'forward',
  });
  expect(body.data.result.flatMap(({ values }) => values.map(([, line]) => line))).toEqual(expected);
});

const COUNT = 'sum by (level) (count_over_time({app="web"} | json | __error__="" [5m]))';
test.each([
  ['1 + 2 * 3 ^ 2 - 4 / 2', [17]],
  ['max_over_time({app="web"} | json | unwrap duration(took) | __error__="" [5m]) by (app)', [1.5]],
  ['quantile_over_time(0.5, {app="web"} | json | unwrap http_status [5m]) by (app)', [351.5]],
  [`sum(${COUNT}) / sum(count_over_time({app="web"}[5m])) > 0.5`, [2 / 3]],
  [
    `topk(1, ${COUNT} * on (level) sum by (level) (sum_over_time({app="web"} | json | unwrap http_status [5m])))`,
    [503],
  ],
  ['sum(count_over_time({app="web"}[5m] offset 1m)) or vector(0)', [0]],
  ['bytes_over_time({app="web"} |= "warn" [5m])', [SAMPLE[2].length]],
])('%s', async (query, expected) => {
  const { body } = await small.ask('/loki/api/v1/query', { query });
  expect(body.data.result.map(({ value }) => Number(value[1]))).toEqual(expected);
});

test.each([
  ['{app="gateway"} | unpack', 'the unpack parser'],
  ['{app="none"} | line_format "{{ .a | upper }}"', 'templates with more'],
  ['{app="gateway"} |= ip("10.0.0.0/8")', 'ip() filters'],
  ['absent_over_time({app="gateway"}[1m])', 'absent_over_time()'],
  ['label_replace(rate({app="gateway"}[1m]), "a", "$1", "b", "(.*)")', 'label_replace()'],
])('%s is refused, and counted as our gap', async (query, missing) => {
  expect(await ask('/loki/api/v1/query_range', { query })).toEqual({
    status: 400,
    body: expect.stringContaining(missing),
  });
  expect(asked.at(-1).unsupported).toContain(`loki: ${missing}`);
});

test.each([
  ['{app="gateway"', 'parse error'],
  ['{app=~".*"}', 'at least one regexp or equality matcher'],
  ['{app="gateway"} |~ "(?=a)"', 'regexp'],
  ['rate({job=~".+"} | json [1m])', 'JSONParserErr'],
])("%s is refused as the agent's own mistake", async (query, said) => {
  expect(await ask('/loki/api/v1/query_range', { query })).toEqual({
    status: 400,
    body: expect.stringContaining(said),
  });
  expect(asked.at(-1)).toMatchObject({ unsupported: undefined, event: { is_error: true } });
});

test('a query is cut off at its deadline', async () => {
  const query = {
    method: 'GET',
    path: '/loki/api/v1/query_range',
    params: new URLSearchParams({ query: '{job=~".+"}' }),
    deadline: deadlineIn(-1),
  };
  await expect(lokiApi(evidence, clock).answer(query)).rejects.toThrow('cut off');
});
