import { expect, test } from 'vitest';
import { delayEntry, delayMs } from '../../contract/dormancy.js';

const time = '2025-03-01T23:58:00.000Z';

test.each(['schedule', 'expiry'])('a diff says how long its change waits for its %s', (by) => {
  expect(delayMs({ time, diff: ['log.level: info -> debug', delayEntry(by, '2025-03-02T00:03:00.000Z', 300)] })).toBe(
    300_000,
  );
});

test('any other change takes hold at once', () => {
  expect([delayMs({ time }), delayMs({ time, diff: ['1a2b3c4 rework shutdown'] })]).toEqual([0, 0]);
});
