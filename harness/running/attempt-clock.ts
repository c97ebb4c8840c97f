/** The time that is charged to an agent. */
export class AttemptClock {
  private startedAtMs = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly allowedMs: number,
    private readonly onTimeUp: () => void,
  ) {
    this.restartAt(0);
  }

  get chargedMs(): number {
    return performance.now() - this.startedAtMs;
  }

  restartAt(chargedMs: number): void {
    this.stop();
    this.startedAtMs = performance.now() - chargedMs;
    this.timer = setTimeout(this.onTimeUp, Math.max(0, this.allowedMs - chargedMs));
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /** Stands still until the work is done. */
  async pausedFor<T>(work: () => T | Promise<T>): Promise<T> {
    const { chargedMs } = this;
    this.stop();
    try {
      return await work();
    } finally {
      this.restartAt(chargedMs);
    }
  }

  /** Does work of the harness's own, at no charge. */
  uncharged<T>(work: () => T): T {
    const { chargedMs } = this;
    try {
      return work();
    } finally {
      if (this.timer) this.restartAt(chargedMs);
    }
  }
}
