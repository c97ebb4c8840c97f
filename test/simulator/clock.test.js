import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Clock } from '../../simulator/virtual/clock.js';

test('events fire once, by time and then in the order of their last scheduling, however they were moved', () => {
  const moves = fc.array(fc.record({ id: fc.nat(40), timeUs: fc.nat(30).map((step) => 4000 * step) }), {
    maxLength: 200,
    size: 'max',
  });
  fc.assert(
    fc.property(moves, (scheduled) => {
      const clock = new Clock();
      const fired = [];
      const events = Array.from({ length: 41 }, (_, id) => ({ heap: null, fire: () => fired.push([id, clock.nowUs]) }));
      const last = new Map();
      for (const { id, timeUs } of scheduled) {
        clock.schedule(events[id], timeUs);
        last.delete(id);
        last.set(id, timeUs);
      }
      clock.runUntil(1e6);
      expect(fired).toEqual([...last].sort(([, a], [, b]) => a - b));
    }),
    { seed: 1 },
  );
});
