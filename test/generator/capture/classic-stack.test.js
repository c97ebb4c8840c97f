import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { calendar, microsecondsSince } from '../../../generator/capture/calendar.js';
import { classicStack } from '../../../generator/capture/classic-stack.js';
import { EVENTS, picksWording } from '../../../simulator/events.js';

const stack = classicStack();
const { events, phrases } = parse(
  readFileSync(new URL('../../../catalogs/stacks/classic.yaml', import.meta.url), 'utf8'),
);
const CLASSIC_EVENTS = Object.keys(events).map((event) => [event, EVENTS[event]]);

function valuesOf(name, param) {
  if (param.type === 'optional') return valuesOf(name, param.unwrap());
  if (picksWording(param)) return fc.double({ min: 0, max: 0.999, noNaN: true });
  if (param.options) return fc.constantFrom(...Object.keys(phrases[name]));
  return { number: fc.nat(1e6), boolean: fc.boolean(), string: fc.constantFrom('get', 'GET /a/{peer} (v2)', '$&') }[
    param.type
  ];
}

test.each(CLASSIC_EVENTS)('%s has words in classic, and is told again from them', (event, { shape }) => {
  const anyParams = fc.record(
    Object.fromEntries(Object.entries(shape).map(([name, param]) => [name, valuesOf(name, param)])),
  );
  fc.assert(
    fc.property(anyParams, (params) => {
      const words = stack.render({ event, params, peer: 'orders-db' });
      expect(words.message).not.toMatch(/undefined(?! \()|null(?! \()/);
      const told = stack.recognise(words);
      expect(told.event).toBe(event);
      expect(params).toMatchObject(told.params);
      for (const [name, { options }] of Object.entries(shape))
        if (options) expect(told.params[name]).toBe(params[name]);
    }),
    { seed: 1 },
  );
});

test('a line gives only the parameters that its words hold', () => {
  const told = (failure) => {
    const params = { operation: 'get', failure, timeout_ms: 700, retrying: true };
    return stack.recognise(stack.render({ event: 'call.failed', params, peer: 'cart' })).params;
  };
  expect([told('timeout').timeout_ms, told('reset').timeout_ms]).toEqual([700, undefined]);
  expect(stack.recognise({ level: 'info', message: 'something else' })).toBeNull();
});

test('times are read back as a date parser would, across midnight too', () => {
  const iso = calendar(Date.UTC(2025, 11, 31, 23, 30), 6);
  const since = microsecondsSince(iso(10e6));
  fc.assert(
    fc.property(fc.integer({ min: -3600e6, max: 9000e6 }), (timeUs) => {
      expect(since(iso(timeUs))).toBe(1000 * (Date.parse(iso(timeUs)) - Date.parse(iso(10e6))));
    }),
    { seed: 1 },
  );
});
