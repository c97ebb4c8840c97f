import { expect, test } from 'vitest';
import { DIGEST_CHARS, evidenceDigest } from '../../../harness/model/digest.js';
import { MAX_REPLY_CHARS } from '../../../harness/tools/paging.js';
import { READERS } from '../../../harness/tools/tool-list.js';
import { Toolbox } from '../../../harness/tools/toolbox.js';
import { madeUpEvidence } from '../../fixtures/made-up-testbed.js';

const small = madeUpEvidence('c1', 'api', 'memory-leak');
const [line] = small.logs;
const [root] = small.spans;
const names = Array.from({ length: 1500 }, (_, i) => `service-${i}`);
const large = {
  task: { ...small.task, allowed_causes: names.map((name) => `${name}/memory-leak`) },
  topology: { components: names.map((name) => ({ name, kind: 'service' })), calls: [] },
  metrics: {
    ...small.metrics,
    rows: names.flatMap((component) => [0, 69].map((i) => ({ ...small.metrics.rows[i], component }))),
  },
  logs: names.map((component) => ({ ...line, component, message: `${component} is slow` })),
  spans: names.map((component) => ({ ...root, component, span_id: component })),
  changes: names.map((component) => ({ ...small.changes[0], component })),
};
const reply = (name, input, evidence = small) => new Toolbox(evidence).call(name, input).output;
const linesOf = (...call) =>
  reply(...call)
    .split('\n')
    .slice(1);

test.each([
  ['describe_case', {}],
  ['get_topology', {}],
  ['query_metrics', { metric: 'memory_mb' }],
  ['search_logs', {}],
  ['group_logs', {}],
  ['group_spans', {}],
  ['get_trace', { trace_id: root.trace_id }],
  ['list_changes', {}],
])('%s gives bounded pages that name each component once between them', (name, input) => {
  const pages = [];
  for (let offset = 0; offset >= 0; offset = Number(/offset=(\d+)\.\]$/.exec(pages.at(-1))?.[1])) {
    pages.push(reply(name, { ...input, offset }, large));
  }
  expect(pages.length).toBeGreaterThan(1);
  expect(Math.max(...pages.map((page) => page.length))).toBeLessThanOrEqual(MAX_REPLY_CHARS);
  const mentioned = pages.flatMap((page) => page.split('\n')).flatMap((row) => [...new Set(row.match(/service-\d+/g))]);
  expect(mentioned.sort()).toEqual(names.toSorted());
});

test('every tool answers on a case with no telemetry', () => {
  const empty = { ...small, metrics: { columns: [], rows: [] }, logs: [], spans: [], changes: [] };
  for (const { name } of READERS.filter((tool) => 'component' in tool.input.shape && tool.name !== 'get_topology')) {
    expect(reply(name, { component: 'api' }, empty)).toContain('[Nothing found.]');
  }
});

test('a long log line is cut, says so, and cannot pass for several lines', () => {
  const logs = [{ ...line, message: `one\ntwo ${'x'.repeat(50_000)}` }];
  expect(linesOf('search_logs', {}, { ...small, logs })).toEqual([
    expect.stringMatching(/one⏎two x+… \[\d+ characters cut\]$/),
  ]);
});

test('a pattern that would make a backtracking matcher hang is answered', () => {
  const logs = [{ ...line, message: `${'a'.repeat(5000)}!` }];
  expect(reply('search_logs', { pattern: '^(a+)+$' }, { ...small, logs })).toContain('[Nothing found.]');
});

test('logs are filtered by pattern, level and time', () => {
  const finds = (input) => reply('search_logs', input).includes('412 ms');
  expect(
    [{ pattern: 'SLOW.*\\d+' }, { level: 'warn' }, { from: '2026-01-01T01:01:00+01:00' }, { component: null }].map(
      finds,
    ),
  ).not.toContain(false);
  expect(
    [{ pattern: 'fast' }, { level: 'error' }, { to: '2026-01-01T00:01:00Z' }, { component: 'api' }].map(finds),
  ).not.toContain(true);
});

test('log lines that differ only in numbers are counted together', () => {
  const logs = [line, { ...line, message: 'slow request took 9 ms' }, { ...line, message: 'ready' }];
  expect(linesOf('group_logs', {}, { ...small, logs }).map((row) => row.split(' ')[0])).toEqual(['2', '1']);
});

test('a metric is averaged in equal steps, and a lost scrape shows', () => {
  const row = (second, value) => ({
    time: `2026-01-01T00:00:${second}Z`,
    component: 'api',
    instance: 'a',
    values: [value],
  });
  const metrics = { columns: ['m'], rows: [row(10, 1), row(15, 3), row(30, 10), row(35, 30)] };
  expect(linesOf('query_metrics', { metric: 'm', points: 3 }, { ...small, metrics })).toEqual(['api a m: 2 - 20']);
  expect(linesOf('query_metrics', { metric: 'm', points: 1, aggregate: 'max' }, { ...small, metrics })).toEqual([
    'api a m: 30',
  ]);
});

test('a trace is found by its spans and shown as a tree, even with a cycle in it', () => {
  expect(linesOf('find_traces', { component: 'store' })).toEqual([expect.stringContaining(root.trace_id)]);
  expect(linesOf('find_traces', { component: 'store', min_duration_ms: 11 })).toEqual(['[Nothing found.]']);
  const spans = [...small.spans.toReversed(), { ...root, component: 'loop', span_id: 'x', parent_span_id: 'x' }];
  const tree = linesOf('get_trace', { trace_id: root.trace_id }, { ...small, spans });
  expect(tree.map((row) => /^ *\+0 \w+/.exec(row)[0])).toEqual(['+0 web', ' +0 api', '  +0 store', '+0 loop']);
});

test.each([
  ['search_logs', { pattern: '(' }, 'RE2'],
  ['search_logs', { pattern: '(.*a){900}' }, 'too complex'],
  ['search_logs', { service: 'api' }, 'The arguments are: component'],
  ['search_logs', { component: 'stor' }, 'Did you mean "store"?'],
  ['search_logs', { from: 'noon' }, 'must be a time'],
  ['query_metrics', { metric: 'memory_gb' }, 'Did you mean "memory_mb"?'],
  ['get_trace', { trace_id: 'x' }, 'sampled'],
])('%s refuses %j with a reason', (name, input, reason) => {
  expect(new Toolbox(small).call(name, input)).toMatchObject({
    is_error: true,
    output: expect.stringContaining(reason),
  });
});

test('at the limit the evidence is closed, but an answer is still taken', () => {
  const toolbox = new Toolbox(small, 1);
  expect(toolbox.call('list_changes').output).toContain('before you must submit: 0');
  expect(toolbox.call('submit', { cause_id: 'none' }).is_error).toBeUndefined();
  expect(toolbox.calls).toBe(1);
  expect(toolbox.call('list_changes')).toMatchObject({ is_error: true, output: 'Over the limit of 1 tool calls.' });
});

test('the digest leads with what moved, keeps its size on a large system, and says what it cut', () => {
  expect(evidenceDigest(small)).toMatch(/## Metrics.*\napi api-0 memory_mb: 10\.\d -> 60\.\d/);
  expect(evidenceDigest(large).length).toBeLessThanOrEqual(DIGEST_CHARS);
  expect(evidenceDigest(large)).toMatch(/\[\d+ more lines cut\]/);
});

test("describe_case gives a collected case's notes, as task.json does", () => {
  const noted = { ...small, task: { ...small.task, notes: ['Only one log line in ten was kept.'] } };
  expect(linesOf('describe_case', {}, noted)).toContain('Note: Only one log line in ten was kept.');
});
