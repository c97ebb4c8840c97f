/**
 * Deals items to names in proportion to the names' weights: each goes to the name that is furthest behind its share.
 * Every stretch of the list is then shared out about evenly, so items sorted by a trait are balanced on that trait too.
 * Every name gets an item if there are enough.
 */
export function deal<Name extends string>(sizes: readonly number[], weights: Partial<Record<Name, number>>): Name[] {
  const shares = (Object.entries(weights) as [Name, number][])
    .filter(([, weight]) => weight > 0)
    .map(([name, weight]) => ({ name, weight, got: 0 }));
  const totalWeight = shares.reduce((sum, { weight }) => sum + weight, 0);
  let dealt = 0;
  return sizes.map((size, i) => {
    dealt += size;
    const empty = shares.filter(({ got }) => got === 0);
    const choices = empty.length >= sizes.length - i ? empty : shares;
    const behind = ({ weight, got }: (typeof shares)[number]) => (dealt * weight) / totalWeight - got;
    const chosen = choices.reduce((a, b) => (behind(b) > behind(a) + 1e-9 ? b : a));
    chosen.got += size;
    return chosen.name;
  });
}

/** Shares a count out as evenly as the capacities allow, earlier places first. The sum falls short if they are too small. */
export function fillEvenly(count: number, capacities: readonly number[]): number[] {
  const filled = capacities.map(() => 0);
  for (let left = count, before = -1; left > 0 && left !== before; ) {
    before = left;
    capacities.forEach((capacity, i) => {
      const had = filled[i] ?? 0;
      if (left === 0 || had >= capacity) return;
      filled[i] = had + 1;
      left--;
    });
  }
  return filled;
}
