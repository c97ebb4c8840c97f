import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { inferSystem } from '../../api/index.js';
import { incidentImporter, START_S, writeFiles } from '../fixtures/incident-files.js';
import { workspace } from '../fixtures/workspace.js';

const path = workspace();
const importing = incidentImporter(path);
const us = (ms) => START_S * 1e6 + ms * 1000;

// web calls api, which calls stock. Each call's client and server share an id.
const B3 = [
  ['web', 'SERVER', 'a', undefined, 0, 90],
  ['web', 'CLIENT', 'b', 'a', 5, 80],
  ['api', 'SERVER', 'b', 'a', 10, 70],
  ['api', 'CLIENT', 'c', 'b', 20, 40],
  ['stock', 'SERVER', 'c', 'b', 25, 30],
];
const v2 = B3.map(([serviceName, kind, id, parentId, start, ms]) => ({
  traceId: '1',
  id,
  parentId,
  kind,
  name: 'get',
  timestamp: us(start),
  duration: ms * 1000,
  localEndpoint: { serviceName },
}));
const v1 = ['a', 'b', 'c'].map((id) => ({
  traceId: '1',
  id,
  parentId: v2.find((span) => span.id === id).parentId,
  name: 'get',
  annotations: v2
    .filter((span) => span.id === id)
    .flatMap(({ kind, timestamp, duration, localEndpoint: endpoint }) => [
      { value: kind === 'CLIENT' ? 'cs' : 'sr', timestamp, endpoint },
      { value: kind === 'CLIENT' ? 'cr' : 'ss', timestamp: timestamp + duration, endpoint },
    ]),
  binaryAnnotations: [],
}));
const jaeger = (withKinds) => ({
  data: [
    {
      spans: v2.map(({ id, parentId, kind, timestamp, duration, localEndpoint }) => ({
        traceID: '1',
        spanID: id,
        parentSpanID: parentId ?? null,
        operationName: 'get',
        startTime: timestamp,
        duration,
        tags: withKinds ? [{ key: 'span.kind', value: kind.toLowerCase() }] : null,
        process: localEndpoint,
      })),
    },
  ],
});

test.each([
  ["Zipkin's spans", v2],
  ["Zipkin's list of traces, backwards and twice", [v2.toReversed(), v2]],
  ['a span a line', v2.map((span) => JSON.stringify(span)).join('\n')],
  ["Zipkin's first version", v1],
  ["Jaeger's JSON", jaeger(true)],
  ['spans with no kinds', jaeger(false)],
])('shared ids in %s give one chain, and no invented call', async (_, content) => {
  const { spans, topology } = (await importing({ 't.json': content })).evidence;
  expect(spans.map((span) => [span.component, span.duration_ms])).toEqual(B3.map((half) => [half[0], half[5]]));
  expect(spans.map((span) => span.parent_span_id)).toEqual([null, ...spans.slice(0, -1).map((span) => span.span_id)]);
  expect(new Set(spans.map((span) => span.span_id)).size).toBe(5);
  expect(topology.calls).toEqual([
    { from: 'api', to: 'stock' },
    { from: 'web', to: 'api' },
  ]);
});

test('inference reads the same files to the same calls', async () => {
  const dir = writeFiles(path('infer'), { 'one.json': v1, 'two.json': v2 });
  const { spans } = await inferSystem({ traces: [dir], out: path('b3.yaml') });
  const { components } = parse(readFileSync(path('b3.yaml'), 'utf8'));
  const called = (name) => JSON.stringify(components[name]).match(/\w+(?=\.get)/g);
  expect([spans.kept, spans.copies, called('web'), called('api'), called('stock')]).toEqual([
    5,
    5,
    ['api'],
    ['stock'],
    null,
  ]);
});

test("a query is a call to its database whatever its kind, and an ORM's span around it is no second one", async () => {
  const span = (id, parentId, kind, tags) => ({ ...v2[0], id, parentId, kind, tags });
  const { topology } = (
    await importing({
      't.json': [
        v2[0],
        span('b', 'a', undefined, { 'db.system': 'redis' }),
        span('c', 'a', undefined, { 'db.system': 'postgresql' }),
        span('d', 'c', 'CLIENT', { 'db.system': 'postgresql', 'server.address': 'orders-db' }),
      ],
    })
  ).evidence;
  expect(topology.components).toEqual([
    { name: 'orders-db', kind: 'database' },
    { name: 'redis', kind: 'cache' },
    { name: 'web', kind: 'service' },
  ]);
});
