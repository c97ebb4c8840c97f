import { createHmac } from 'node:crypto';
import seedrandom from 'seedrandom';

/** A secret made from another. It tells nothing of its parent, nor of its siblings. */
export function deriveKey(parent: string, name: string | number): string {
  return createHmac('sha256', parent).update(String(name)).digest('hex');
}

/** A named random stream. */
export class Dice {
  readonly next: () => number;

  constructor(key: string, name: string) {
    this.next = seedrandom(deriveKey(key, name));
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** Even on a log scale. */
  scaled(low: number, high: number): number {
    return low * Math.exp(Math.log(high / low) * this.next());
  }

  /** Both ends included. */
  integer(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new Error('there is nothing to pick from');
    return items[this.integer(0, items.length - 1)] as T;
  }

  shuffled<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, place: this.next() }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  }
}
