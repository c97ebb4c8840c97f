export interface Timed {
  timeUs: number;
  /** Breaks ties, so that events at one time run in the order that they were scheduled. */
  sequence: number;
  /** Its place in the heap; -1 when it is not scheduled. */
  position: number;
  fire(): void;
}

const before = (a: Timed, b: Timed) => a.timeUs < b.timeUs || (a.timeUs === b.timeUs && a.sequence < b.sequence);

/**
 * A next-event clock on a binary heap. An event knows its place, so a timeout that is overtaken by its reply
 * is moved rather than left behind, and scheduling allocates nothing.
 */
export class Clock {
  nowUs = 0;
  private readonly heap: Timed[] = [];
  private sequence = 0;

  /** Schedules an event, or moves it if it is scheduled already. */
  schedule(event: Timed, timeUs: number): void {
    event.timeUs = timeUs;
    event.sequence = this.sequence++;
    if (event.position < 0) event.position = this.heap.push(event) - 1;
    this.siftUp(event);
    this.siftDown(event);
  }

  at(timeUs: number, fire: () => void): void {
    this.schedule({ timeUs, sequence: 0, position: -1, fire }, timeUs);
  }

  runUntil(endUs: number): void {
    const { heap } = this;
    for (let next = heap[0]; next && next.timeUs <= endUs; next = heap[0]) {
      const last = heap.pop() as Timed;
      if (last !== next) {
        last.position = 0;
        this.siftDown(last);
      }
      next.position = -1;
      this.nowUs = next.timeUs;
      next.fire();
    }
    this.nowUs = endUs;
  }

  private siftUp(event: Timed): void {
    const { heap } = this;
    let at = event.position;
    while (at > 0) {
      const above = (at - 1) >> 1;
      const parent = heap[above] as Timed;
      if (!before(event, parent)) break;
      heap[at] = parent;
      parent.position = at;
      at = above;
    }
    heap[at] = event;
    event.position = at;
  }

  private siftDown(event: Timed): void {
    const { heap } = this;
    let at = event.position;
    for (let below = 2 * at + 1; below < heap.length; below = 2 * at + 1) {
      if (below + 1 < heap.length && before(heap[below + 1] as Timed, heap[below] as Timed)) below++;
      const child = heap[below] as Timed;
      if (!before(child, event)) break;
      heap[at] = child;
      child.position = at;
      at = below;
    }
    heap[at] = event;
    event.position = at;
  }
}
