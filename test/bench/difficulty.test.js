import { expect, test } from 'vitest';
import { isMet } from '../../bench/difficulty/targets.js';
import { yieldTable, yieldTargets } from '../../bench/difficulty/yield.js';

const times = (count, fault, difficulty) => Array(count).fill({ fault, difficulty });

test('one fault with a low yield misses its target although the whole meets its own', () => {
  const draws = {
    kept: [...times(9, 'hang', 'hard'), ...times(1, 'hot-key', 'easy'), ...times(5, null, 'easy')],
    rejected: times(4, 'hot-key', 'hard'),
  };
  expect(yieldTargets(draws).map((target) => [target.share, isMet(target)])).toEqual([
    [10 / 14, true],
    [0.2, false],
    [0.9, true],
  ]);
  expect(yieldTable(draws)).toContain('| hot-key | 20% (1/5) | 100% (1/1) |  | 0% (0/4) |');
});

test('a testbed with no fault cases meets no target', () => {
  expect(yieldTargets({ kept: times(3, null, 'easy'), rejected: [] }).some(isMet)).toBe(false);
});
