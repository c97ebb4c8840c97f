import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Clock, UNSCHEDULED } from '../../simulator/virtual/clock.js';

test('events fire once, by time and then in the order of their last scheduling, however they were moved', () => {
  // Times that share a bucket, in one turn of the wheel and in later ones.
  const timeUs = fc.tuple(fc.nat(12), fc.nat(2)).map(([step, turn]) => 400 * step + 2 ** 23 * turn);
  const moves = fc.array(fc.record({ id: fc.nat(40), timeUs }), {
    maxLength: 200,
    size: 'max',
  });
  fc.assert(
    fc.property(moves, (scheduled) => {
      const clock = new Clock();
      const fired = [];
      const events = Array.from({ length: 41 }, (_, id) => ({
        slot: UNSCHEDULED,
        fire: () => fired.push([id, clock.nowUs]),
      }));
      const last = new Map();
      for (const { id, timeUs } of scheduled) {
        clock.schedule(events[id], timeUs);
        last.delete(id);
        last.set(id, timeUs);
      }
      clock.runUntil(2000);
      clock.runUntil(20e6);
      expect(fired).toEqual([...last].sort(([, a], [, b]) => a - b));
    }),
    { seed: 1 },
  );
});

test('the clock holds any number of events, also those that are scheduled as it runs', () => {
  const clock = new Clock();
  const fired = [];
  for (let i = 0; i < 30_000; i++) clock.at(7 * i, () => clock.at(clock.nowUs + 1e6, () => fired.push(i)));
  clock.runUntil(2e6);
  expect(fired).toEqual(Array.from({ length: 30_000 }, (_, i) => i));
});
