export interface Timed {
  timeUs: number;
  /** Breaks ties, so that events at one time run in the order that they were scheduled. */
  sequence: number;
  /** The heap that holds it, and its place there; null when it is not scheduled. */
  heap: EventHeap | null;
  position: number;
  fire(): void;
}

export const before = (a: Timed, b: Timed) => a.timeUs < b.timeUs || (a.timeUs === b.timeUs && a.sequence < b.sequence);

/** A binary heap whose events know their place, so that one can be taken from the middle. */
export class EventHeap {
  private readonly events: Timed[] = [];
  private size = 0;

  first(): Timed | undefined {
    return this.size > 0 ? this.events[0] : undefined;
  }

  add(event: Timed): void {
    event.heap = this;
    this.put(event, this.rise(event, this.size++));
  }

  remove(event: Timed): void {
    const last = this.events[--this.size] as Timed;
    event.heap = null;
    if (last !== event) this.put(last, this.sink(last, this.rise(last, event.position)));
  }

  private put(event: Timed, at: number): void {
    this.events[at] = event;
    event.position = at;
  }

  /** Moves an empty place up as far as the event belongs. */
  private rise(event: Timed, from: number): number {
    let at = from;
    while (at > 0) {
      const above = (at - 1) >> 1;
      const parent = this.events[above] as Timed;
      if (!before(event, parent)) break;
      this.put(parent, at);
      at = above;
    }
    return at;
  }

  private sink(event: Timed, from: number): number {
    const { events, size } = this;
    let at = from;
    for (let below = 2 * at + 1; below < size; below = 2 * at + 1) {
      if (below + 1 < size && before(events[below + 1] as Timed, events[below] as Timed)) below++;
      const child = events[below] as Timed;
      if (!before(child, event)) break;
      this.put(child, at);
      at = below;
    }
    return at;
  }
}
