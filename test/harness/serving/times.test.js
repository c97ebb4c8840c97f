import { expect, test } from 'vitest';
import { durationUs } from '../../../harness/serving/times.js';

test('a duration is exact, so that a span of just that length meets it', () => {
  expect(['130.485ms', '1m0.5s', '-1.1s', '1500ns'].map(durationUs)).toEqual([130_485, 60_500_000, -1_100_000, 1.5]);
});
