import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { inferSystem } from '../../api/index.js';
import { quantile } from '../../contract/averages.js';
import { readSystem } from '../../contract/system-file.js';
import { runVirtual } from '../../simulator/virtual/run-virtual.js';
import { START_S, writeFiles } from '../fixtures/incident-files.js';
import { needs, PUBLIC_DATA, testWith } from '../fixtures/needs.js';
import { faultbed, workspace } from '../fixtures/workspace.js';

const path = workspace();
const NEZHA_TRACES = join(PUBLIC_DATA, 'nezha/construct_data');

testWith(needs.data())(
  "a simulation of Nezha's healthy traces has their call graph, their medians within 25%, and gives a verified case",
  async () => {
    const { out, fit } = await inferSystem({
      traces: [NEZHA_TRACES],
      out: path('catalog', 'systems', 'train-ticket.yaml'),
    });
    // The real figures are worked out here from the CSV, with none of the code under test.
    const rows = parse(readFileSync(join(NEZHA_TRACES, '2023-01-30/trace/11_39_trace.csv')), { columns: true });
    const serviceOf = new Map(rows.map((row) => [row.SpanID, row.PodName.replace(/(-[^-]+){2}$/, '')]));
    const served = rows.filter((row) => serviceOf.get(row.SpanID) !== serviceOf.get(row.ParentID));
    const realCalls = served.map((row) => `${serviceOf.get(row.ParentID) ?? 'users'} ${serviceOf.get(row.SpanID)}`);
    const workload = { shape: 'steady', surges: [], crawls: [] };
    const stage = { system: readSystem(out), workload, streamKey: 'test', durationUs: 200e6, scrapeEveryUs: 100e6 };
    const spans = [...runVirtual(stage, []).spans];
    expect(new Set(spans.filter(({ peer }) => peer).map(({ component, peer }) => `${component} ${peer}`))).toEqual(
      new Set(realCalls),
    );
    const errors = [...new Set(served.map((row) => `${serviceOf.get(row.SpanID)} ${row.OperationName}`))].flatMap(
      (operation) => {
        const real = served.filter((row) => `${serviceOf.get(row.SpanID)} ${row.OperationName}` === operation);
        const simulated = spans.filter(
          ({ peer, component, name }) => !peer && `${component} ${name.split(' > ')[0]}` === operation,
        );
        const ratio =
          quantile(
            simulated.map(({ durationUs }) => durationUs),
            0.5,
          ) /
          quantile(
            real.map(({ Duration }) => Number(Duration)),
            0.5,
          );
        return real.length >= 10 ? Math.abs(ratio - 1) : [];
      },
    );
    expect(errors).toHaveLength(20);
    expect(Math.max(...errors)).toBeLessThan(0.25);
    expect(fit.holds).toBe(true);

    const narrowing = ['--catalog', path('catalog'), '--system', 'train-ticket', '--fault', 'hang', '--cases', '1'];
    const made = await faultbed(['generate', '--spec', 'smoke', ...narrowing, '--seed', 'test', '--out', path('bed')]);
    expect([made.exitCode, made.stdout]).toEqual([0, expect.stringContaining('1 verified case')]);
  },
);

/** Twenty Jaeger traces. Each span is [id, parent, service, name, kind, start ms, duration ms, tags]. */
async function inferredFrom(name, spansOf) {
  const data = Array.from({ length: 20 }, (_, n) => ({
    spans: spansOf(n).map(([id, parent, serviceName, operationName, kind, atMs, ms, tags]) => ({
      traceID: `a${n}`,
      spanID: id,
      parentSpanID: parent ?? undefined,
      operationName,
      startTime: (START_S + n) * 1e6 + atMs * 1000,
      duration: ms * 1000,
      process: { serviceName },
      tags: Object.entries({ 'span.kind': kind, ...tags }).map(([key, value]) => ({ key, value })),
    })),
  }));
  writeFiles(path(name), { 'traces.json': { data } });
  const result = await inferSystem({ traces: [path(name)], out: path(`${name}.yaml`) });
  return { ...result, system: readSystem(result.out) };
}

test('fan-out, repeats, rare calls, stores and queues are told apart', async () => {
  const sql = { 'db.system': 'postgresql', 'server.address': 'db.internal' };
  const { system, fit, assumptions } = await inferredFrom('shapes', (n) => [
    ['1', null, 'web', `GET /item/${n}`, 'server', 0, 100],
    ['2', '1', 'price', 'Quote', 'server', 5, 30],
    ['3', '1', 'stock', 'Level', 'server', 6, 40],
    ['4', '3', 'stock', 'UPDATE stock', 'client', 10, 10, sql],
    ['5', '3', 'stock', 'UPDATE stock', 'client', 25, 10, sql],
    ...(n % 4
      ? []
      : [
          ['6', '1', 'web', 'publish', 'producer', 60, 2, { 'messaging.destination.name': 'views' }],
          ['7', '6', 'tally', 'process', 'consumer', 70, 200],
        ]),
  ]);
  const { web, stock, views, 'db-internal': db } = system.components;
  expect(Object.values(system.journeys)).toMatchObject([{ call: 'web.GET /item/{id}', weight: 20 }]);
  expect(web.operations['GET /item/{id}'].calls).toMatchObject([
    { parallel: [{ call: 'price.Quote' }, { call: 'stock.Level' }] },
    { call: 'views.publish', probability: 0.25 },
  ]);
  expect(stock.operations.Level.calls).toMatchObject([{ call: 'db-internal.UPDATE stock', times: 2 }]);
  expect([web.kind, db.kind, db.operations['UPDATE stock'].writes, views.kind, views.consumer]).toEqual([
    'gateway',
    'database',
    true,
    'queue',
    'tally.process',
  ]);
  expect(fit.holds).toBe(true);
  expect(assumptions.join()).toContain('db.internal is db-internal');
});

test('a call cycle is cut, and the fit says that it no longer holds', async () => {
  const { fit, assumptions } = await inferredFrom('cycle', () => [
    ['1', null, 'a', 'ping', 'server', 0, 30],
    ['2', '1', 'b', 'pong', 'server', 5, 20],
    ['3', '2', 'a', 'ping', 'server', 10, 10],
  ]);
  expect(assumptions.join()).toMatch(/close a cycle.*b\.pong to a\.ping/);
  expect(fit).toMatchObject({ holds: false, calls: { missing: ['b > a'] } });
});

test('files with no spans are refused, and a file that exists is never overwritten', async () => {
  writeFiles(path('empty'), { 'metrics.csv': 'time,component,cpu\n' });
  await expect(inferSystem({ traces: [path('empty')], out: path('empty.yaml') })).rejects.toThrow(/holds no spans/);
  expect(existsSync(path('empty.yaml'))).toBe(false);
  await expect(inferSystem({ traces: [path('empty')], out: path('empty', 'metrics.csv') })).rejects.toThrow(
    /exists already/,
  );
});
