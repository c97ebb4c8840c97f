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
    this.timer = setTimeout(this.onTimeUp, this.allowedMs - chargedMs);
  }

  stop(): void {
    clearTimeout(this.timer);
  }
}
