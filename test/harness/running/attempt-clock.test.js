import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { protocolSchema } from '../../../contract/benchmark.js';
import { AttemptClock } from '../../../harness/running/attempt-clock.js';
import { runAttempt } from '../../../harness/running/run-attempt.js';

beforeEach(() => vi.useFakeTimers({ toFake: ['performance', 'setTimeout', 'clearTimeout'] }));
afterEach(() => vi.useRealTimers());

test("the time to unzip a file is not in the agent's latency", async () => {
  const readFile = () => vi.advanceTimersByTime(400);
  const assignment = { caseId: 'a', repeat: 0, sha256: '', readFile, protocol: protocolSchema.parse({}) };
  async function agent(briefing) {
    vi.advanceTimersByTime(20);
    briefing.readFile('logs.jsonl');
    vi.advanceTimersByTime(10);
    throw new Error('gave up');
  }
  const { result } = await runAttempt(agent, assignment, new AbortController().signal);
  expect(result).toMatchObject({ error: 'gave up', latency_ms: 30 });
});

test('uncharged work does not start a stopped clock again', () => {
  const clock = new AttemptClock(1000, () => {});
  clock.stop();
  clock.uncharged(() => {});
  expect(vi.getTimerCount()).toBe(0);
});

test('work that takes longer than the limit, off the clock, is neither a timeout nor latency', async () => {
  const protocol = protocolSchema.parse({ timeout_s: 1 });
  async function agent({ uncharged }) {
    vi.advanceTimersByTime(300);
    await uncharged(() => vi.advanceTimersByTimeAsync(21_000));
    throw new Error('gave up');
  }
  const { result } = await runAttempt(agent, { caseId: 'a', repeat: 0, protocol }, new AbortController().signal);
  expect(result).toMatchObject({ status: 'crashed', latency_ms: 300 });
});
