import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../contract/errors.js';
import { runJobs } from '../../jobs/run-jobs.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();
const probe = { module: '../test/jobs/fixtures/probe-job.js', shared: { offset: 1 }, workers: 2, onResult() {} };

describe.each([
  ['in a pool', false],
  ['in process', true],
])('%s', (_, inProcess) => {
  test('each input gets one result, one at a time, and inputs are read only as results are handled', async () => {
    const results = new Map();
    let [taken, furthestAhead, handling] = [0, 0, 0];
    function* inputs() {
      while (taken < 40) {
        furthestAhead = Math.max(furthestAhead, taken + 1 - results.size);
        yield taken++;
      }
    }
    async function onResult(input, { bytes, threadId }) {
      expect(++handling).toBe(1);
      expect(results.has(input)).toBe(false);
      expect(threadId === 0).toBe(inProcess);
      await new Promise(setImmediate);
      results.set(input, bytes[0]);
      handling--;
    }
    await runJobs({ ...probe, inProcess, inputs: inputs(), onResult });
    expect(results).toEqual(new Map(Array.from({ length: 40 }, (_, i) => [i, i + 1])));
    expect(furthestAhead).toBeLessThanOrEqual(4);
  });

  test("a job's error keeps its name, and a bug keeps its stack", async () => {
    const fail = (input) => runJobs({ ...probe, inProcess, inputs: [1, input, 2] }).catch((error) => error);
    expect(await fail('bad input')).toMatchObject({ name: 'InputError', message: 'the input is bad' });
    expect((await fail('bug')).stack).toContain('probe-job.js');
  });

  test('an error in handling a result stops endless inputs', async () => {
    function* endless() {
      for (;;) yield 1;
    }
    const onResult = () => Promise.reject(new InputError('disk full'));
    await expect(runJobs({ ...probe, inProcess, inputs: endless(), onResult })).rejects.toThrow('disk full');
  });
});

test('an abort ends a thread that never yields', async () => {
  const stop = new AbortController();
  const onResult = () => stop.abort(new Error('enough'));
  await expect(runJobs({ ...probe, inputs: ['spin', 1], signal: stop.signal, onResult })).rejects.toThrow('enough');
});

test('in process, a job cleans up before the first error is thrown, and its result is dropped', async () => {
  const results = [];
  const shared = { cleanedUp: at('cleaned') };
  const onResult = (input) => void results.push(input);
  await expect(runJobs({ ...probe, shared, inProcess: true, inputs: ['wait', 'bug'], onResult })).rejects.toThrow(
    'bug',
  );
  expect(existsSync(shared.cleanedUp)).toBe(true);
  expect(results).toEqual([]);
});
