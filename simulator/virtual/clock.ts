export const UNSCHEDULED = -1;

export interface Timed {
  timeUs: number;
  /** Where the clock holds it, or UNSCHEDULED. */
  slot: number;
  fire(): void;
}

/** About as long as the time between two events of a system of usual size. */
const BUCKET_US = 1024;
/** A turn of the wheel outlasts nearly every timeout. An event that is further off waits at the end of its bucket. */
const BUCKETS = 8192;
const FIRST_SLOTS = 1024;

const turnsBy = (timeUs: number) => Math.floor(timeUs / BUCKET_US);

/**
 * A next-event clock, as a calendar queue: a wheel of buckets, each a ring of events by time and then by the order
 * of their scheduling. So a timeout costs next to nothing to set, or to move when its reply overtakes it. The rings
 * are made of numbers, whose stores the garbage collector need not watch. The first slots are the buckets' heads.
 */
export class Clock {
  nowUs = 0;
  private times = new Float64Array(BUCKETS + FIRST_SLOTS).fill(Number.NEGATIVE_INFINITY);
  /** Two to a slot: the next and the previous in its ring. */
  private links = new Int32Array(2 * (BUCKETS + FIRST_SLOTS)).map((_, i) => i >> 1);
  /** By slot, less the heads. */
  private readonly events: Timed[] = [];
  private free = UNSCHEDULED;
  private waiting = 0;

  /** Schedules an event, or moves it if it is scheduled already. */
  schedule(event: Timed, timeUs: number): void {
    if (event.slot === UNSCHEDULED) event.slot = this.hold(event);
    else this.unlink(event.slot);
    event.timeUs = timeUs;
    const { slot } = event;
    const { times, links } = this;
    let next = turnsBy(timeUs) & (BUCKETS - 1);
    let previous = links[2 * next + 1] as number;
    for (; (times[previous] as number) > timeUs; previous = links[2 * next + 1] as number) next = previous;
    times[slot] = timeUs;
    links[2 * slot] = next;
    links[2 * slot + 1] = previous;
    links[2 * previous] = slot;
    links[2 * next + 1] = slot;
  }

  at(timeUs: number, fire: () => void): void {
    this.schedule({ timeUs, slot: UNSCHEDULED, fire }, timeUs);
  }

  runUntil(endUs: number): void {
    for (let turn = turnsBy(this.nowUs), last = turnsBy(endUs); turn <= last && this.waiting > 0; turn++)
      this.runBucket(turn, endUs);
    this.nowUs = endUs;
  }

  private runBucket(turn: number, endUs: number): void {
    const head = turn & (BUCKETS - 1);
    for (let slot = this.links[2 * head] as number; slot !== head; slot = this.links[2 * head] as number) {
      const timeUs = this.times[slot] as number;
      if (timeUs >= (turn + 1) * BUCKET_US || timeUs > endUs) return;
      const event = this.events[slot - BUCKETS] as Timed;
      this.unlink(slot);
      this.links[2 * slot] = this.free;
      this.free = slot;
      this.waiting--;
      event.slot = UNSCHEDULED;
      this.nowUs = event.timeUs;
      event.fire();
    }
  }

  private unlink(slot: number): void {
    const { links } = this;
    const next = links[2 * slot] as number;
    const previous = links[2 * slot + 1] as number;
    links[2 * previous] = next;
    links[2 * next + 1] = previous;
  }

  private hold(event: Timed): number {
    const slot = this.free;
    this.waiting++;
    if (slot === UNSCHEDULED) return this.holdInNewSlot(event);
    this.free = this.links[2 * slot] as number;
    this.events[slot - BUCKETS] = event;
    return slot;
  }

  private holdInNewSlot(event: Timed): number {
    const { times, links } = this;
    const slot = BUCKETS + this.events.push(event) - 1;
    if (slot === times.length) {
      this.times = new Float64Array(2 * times.length);
      this.links = new Int32Array(2 * links.length);
      this.times.set(times);
      this.links.set(links);
    }
    return slot;
  }
}
