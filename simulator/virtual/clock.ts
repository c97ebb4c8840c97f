import { before, EventHeap, type Timed } from './event-heap.js';

const SOON_US = 50_000;

/**
 * A next-event clock. A timeout that is overtaken by its reply is moved rather than left behind, and scheduling
 * allocates nothing. Most events fire within moments, while most of those waiting are timeouts and ticks, so
 * the first kind have a small heap to themselves.
 */
export class Clock {
  nowUs = 0;
  private readonly soon = new EventHeap();
  private readonly later = new EventHeap();
  private sequence = 0;

  /** Schedules an event, or moves it if it is scheduled already. */
  schedule(event: Timed, timeUs: number): void {
    event.heap?.remove(event);
    event.timeUs = timeUs;
    event.sequence = this.sequence++;
    (timeUs - this.nowUs < SOON_US ? this.soon : this.later).add(event);
  }

  at(timeUs: number, fire: () => void): void {
    this.schedule({ timeUs, sequence: 0, heap: null, position: 0, fire }, timeUs);
  }

  runUntil(endUs: number): void {
    for (let next = this.next(); next && next.timeUs <= endUs; next = this.next()) {
      next.heap?.remove(next);
      this.nowUs = next.timeUs;
      next.fire();
    }
    this.nowUs = endUs;
  }

  private next(): Timed | undefined {
    const soon = this.soon.first();
    const later = this.later.first();
    return soon && !(later && before(later, soon)) ? soon : later;
  }
}
