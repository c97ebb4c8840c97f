import type { Process } from '../service/process.js';
import { event } from '../subsystem.js';

const WINDOW_CALLS = 20;
const FAILURES_TO_OPEN = 14;
const OPEN_US = 2_000_000;

export const breaker = {
  settings: {},
  events: { 'breaker.opened': event('Calls to the peer are cut off for a while.') },
};

const latest = (outcomes: number, calls: number) => outcomes & ((1 << calls) - 1);

function failuresAmong(outcomes: number): number {
  let failures = 0;
  for (let left = outcomes; left !== 0; left &= left - 1) failures++;
  return failures;
}

/** Cuts off calls to a peer once most of the latest have failed, then lets them through to try again. */
export class Breaker {
  /** A bit for each recent call, set if it failed. The lowest is the latest. */
  private outcomes = 0;
  private openUntilUs = 0;

  constructor(
    private readonly process: Process<typeof breaker>,
    private readonly peer: string,
  ) {}

  allows(nowUs: number): boolean {
    return nowUs >= this.openUntilUs;
  }

  note(failed: boolean, trace: number): void {
    this.outcomes = latest((this.outcomes << 1) | (failed ? 1 : 0), WINDOW_CALLS);
    if (!failed || failuresAmong(this.outcomes) < FAILURES_TO_OPEN) return;
    // Half the memory is kept, so that a peer which is still failing opens it again sooner.
    this.outcomes = latest(this.outcomes, WINDOW_CALLS / 2);
    this.openUntilUs = this.process.host.nowUs() + OPEN_US;
    this.process.emit('breaker.opened', {}, trace, this.peer);
  }
}
