import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SpanTable } from '../../simulator/span-table.js';

const name = fc.constantFrom('a', 'b');
const span = fc.record({
  trace: fc.integer(),
  id: fc.integer(),
  parent: fc.integer(),
  component: name,
  instance: name,
  name,
  kind: fc.constantFrom('client', 'server'),
  peer: fc.option(name),
  // A skewed clock goes below zero, and an hour is past 32 bits.
  startUs: fc.integer({ min: -1e9, max: 1e11 }),
  durationUs: fc.integer({ min: 0, max: 1e10 }),
  code: fc.option(name),
  attempt: fc.integer({ min: 1, max: 3 }),
});

test.each([0, 1, 4096, 9000])('%i spans come out as they went in', (numRuns) => {
  const spans = fc.sample(span, { seed: 9, numRuns });
  const table = new SpanTable(spans);
  expect([...table]).toEqual(spans);
  const failedRows = table.rowsWhere((row) => table.shape(row).code !== null);
  expect(failedRows.map((row) => table.span(row))).toEqual(spans.filter(({ code }) => code !== null));
});
