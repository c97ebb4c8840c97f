import { type Behaviour, type Host, Signal, until } from '../effects.js';

/** A bounded resource with a first-come queue: workers, a connection pool or a lock. */
export class Slots {
  inUse = 0;
  private readonly waiters: Signal[] = [];
  private changedAtUs = 0;
  private useUs = 0;
  private waitUs = 0;

  constructor(
    private readonly host: Host,
    private size: number,
  ) {}

  get waiting(): number {
    return this.waiters.length;
  }

  /** Takes a slot if one is free. Trying this before `queue` spares most requests a generator. */
  take(): boolean {
    if (this.inUse >= this.size) return false;
    this.account();
    this.inUse++;
    return true;
  }

  /** Waits for a slot, and says whether it got one in time. */
  *queue(timeoutUs: number): Behaviour<boolean> {
    const turn = new Signal();
    this.account();
    this.waiters.push(turn);
    yield until(turn, Math.max(0, timeoutUs));
    if (turn.fired) return true;
    this.account();
    this.waiters.splice(this.waiters.indexOf(turn), 1);
    return false;
  }

  release(): void {
    this.account();
    this.inUse--;
    this.admit();
  }

  resize(size: number): void {
    this.account();
    this.size = size;
    this.admit();
  }

  /** The time integrals of the slots in use and of the waiters, from which a scrape takes means. */
  totals(): { useUs: number; waitUs: number } {
    this.account();
    return { useUs: this.useUs, waitUs: this.waitUs };
  }

  private admit(): void {
    while (this.waiters.length > 0 && this.inUse < this.size) {
      this.inUse++;
      this.waiters.shift()?.fire();
    }
  }

  private account(): void {
    const nowUs = this.host.nowUs();
    this.useUs += this.inUse * (nowUs - this.changedAtUs);
    this.waitUs += this.waiters.length * (nowUs - this.changedAtUs);
    this.changedAtUs = nowUs;
  }
}
