import { expect, test } from 'vitest';
import { UsageMeter } from '../../docker/usage.js';

test("a late reading is spread over the intervals that it covers, and a dead process's is missing", () => {
  const meter = new UsageMeter();
  const take = (readAtMs, cpuUs) => meter.take({ readAtMs, cpuUs, throttledUs: 0, memoryMb: 90 }, 5e6)?.cpuUs;
  const taken = [take(0, 700), take(5000, 800), take(15_000, 1400), take(15_000, 1400), take(20_000, 1450)];
  expect(taken).toEqual([undefined, 100, 300, 300, 50]);
  expect(meter.take(null, 5e6)).toBeNull();
});
