import { expect, test } from 'vitest';
import { FILTERS } from '../../contract/stack-templates.js';
import { TimeShift } from '../../contract/time-shift.js';
import { APPLY } from '../../generator/capture/speech/filters.js';

const window = { start: '2025-12-31T23:50:00.000Z', end: '2026-01-01T00:10:00.000Z' };
const MOVED_S = 40 * 86_400 + 3600;
const shift = new TimeShift(window, MOVED_S);
const names = Object.keys(FILTERS);

test.each(names.slice(names.indexOf('iso')))('a time that a stack spells as %s is moved, and moved back', (filter) => {
  for (const edge of Object.values(window)) {
    const us = 1000 * Date.parse(edge) + 123_456;
    const [was, now] = [us, us + 1e6 * MOVED_S].map((time) => `at [${APPLY[filter](time)}] pid=12`);
    expect([shift.applied(was), shift.undone(now)]).toEqual([now, was]);
  }
});

test('ids, sizes and numbers far from the case stay as they are', () => {
  const text = 'span=1767225000ab12cd bytes=1073741824 ratio=0.1767225000 offset=17672250001 on 2026-19-39 10:00:00';
  expect(shift.applied(text)).toBe(text);
});

test("in series, only stamps and the values of times' own metrics are moved", () => {
  const lines = (movedS) =>
    `# HELP a b 1 2\nsize_bytes{a="b c"} 1767225000 ${1767225000 + movedS}\nprocess_start_time_seconds{} ${1767000000 + movedS} ${1767225000 + movedS}\n`;
  expect(shift.appliedToSeries(lines(0))).toBe(lines(MOVED_S));
});
