// Verdicts and the built-in agents' answers rest on these to the last bit, so even the order of their sums must stay.

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** NaN where there are no values. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** Interpolates between the sorted values, as NumPy does by default. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  const position = share * (sorted.length - 1);
  const below = sorted[Math.floor(position)] ?? Number.NaN;
  return below + ((sorted[Math.ceil(position)] ?? below) - below) * (position % 1);
}

export function meanOrNull(values: readonly number[]): number | null {
  return values.length > 0 ? mean(values) : null;
}

/** One of the values themselves: the least that has more than the share at or below it. Null where there is none. */
export function observedQuantile(values: ArrayLike<number>, share: number): number | null {
  return new Float64Array(values).sort()[Math.floor(share * values.length)] ?? null;
}
