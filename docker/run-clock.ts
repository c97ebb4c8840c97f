import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel } from './channel.js';

const READINGS = 5;
const localUs = () => 1000 * performance.now();

/** The run's time, as the coordinator knows it. The containers' clock may be that of another machine, or of a VM. */
export class RunClock {
  /** Time 0 on the containers' monotonic clock. */
  originUs = 0;
  private localOriginUs = Number.POSITIVE_INFINITY;

  /** Every sleep rejects once `signal` aborts. */
  constructor(readonly signal: AbortSignal) {}

  /** Sets time 0 a little ahead. The reading with the shortest round trip tells the containers' time best. */
  async set(channel: Channel, aheadUs: number): Promise<void> {
    let best = { tripUs: Number.POSITIVE_INFINITY, offsetUs: 0 };
    for (let i = 0; i < READINGS; i++) {
      const askedUs = localUs();
      const reading = await channel.ask('clockUs');
      const tripUs = localUs() - askedUs;
      if (reading && tripUs < best.tripUs) best = { tripUs, offsetUs: reading.answer - askedUs - tripUs / 2 };
    }
    this.localOriginUs = localUs() + aheadUs;
    this.originUs = Math.round(this.localOriginUs + best.offsetUs);
  }

  nowUs(): number {
    return Math.round(localUs() - this.localOriginUs);
  }

  /** It is 0 until the run begins. */
  elapsedUs(): number {
    return Math.max(0, this.nowUs());
  }

  async sleepUntil(timeUs: number, signal = this.signal): Promise<void> {
    while (this.nowUs() < timeUs) await sleep(Math.ceil((timeUs - this.nowUs()) / 1000), null, { signal });
    signal.throwIfAborted();
  }
}
