const WINDOW_CALLS = 20;
const FAILURES_TO_OPEN = 14;
const OPEN_US = 2_000_000;

/** Cuts off calls to a peer once most of the latest have failed, then lets them through to try again. */
export class Breaker {
  private recent: boolean[] = [];
  private openUntilUs = 0;

  allows(nowUs: number): boolean {
    return nowUs >= this.openUntilUs;
  }

  /** Notes an outcome, and says whether it opened the breaker. */
  note(failed: boolean, nowUs: number): boolean {
    if (this.recent.push(failed) > WINDOW_CALLS) this.recent.shift();
    if (!failed || this.recent.filter(Boolean).length < FAILURES_TO_OPEN) return false;
    // Half the memory is kept, so that a peer which is still failing opens it again sooner.
    this.recent = this.recent.slice(-WINDOW_CALLS / 2);
    this.openUntilUs = nowUs + OPEN_US;
    return true;
  }
}
