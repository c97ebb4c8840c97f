import { InputError } from '../../contract/errors.js';
import type { Difficulty } from '../../contract/label.js';
import { Dice } from '../dice.js';

/** Numbers items without end. Each pass has every item of a difficulty once, in an order of its own. */
export class Rotation<Item extends { difficulty: Difficulty | null }> {
  private latest: { pass: string; order: Item[] } | undefined;

  constructor(
    private readonly items: readonly Item[],
    private readonly seed: string,
  ) {}

  at(n: number, difficulty?: Difficulty): Item {
    const suited = this.items.filter((item) => difficulty === undefined || item.difficulty === difficulty);
    if (suited.length === 0) {
      const others = [...new Set(this.items.map((item) => item.difficulty ?? 'of no difficulty'))].sort();
      throw new InputError(`No incident here is ${difficulty}. They are: ${others.join(', ')}.`);
    }
    const pass = `pass/${difficulty ?? 'any'}/${Math.floor(n / suited.length)}`;
    if (this.latest?.pass !== pass) this.latest = { pass, order: new Dice(this.seed, pass).shuffled(suited) };
    return this.latest.order[n % suited.length] as Item;
  }
}
