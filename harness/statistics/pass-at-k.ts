/** The chance that k of n attempts, drawn without replacement, all fall among `some` of them: C(some, k) / C(n, k). */
function allAmong(some: number, n: number, k: number): number {
  let chance = 1;
  for (let i = 0; i < k; i++) chance *= Math.max(0, some - i) / (n - i);
  return chance;
}

/** The unbiased estimate that at least one of k attempts is right, from `right` of n. */
export function passAtK(right: number, n: number, k: number): number {
  return 1 - allAmong(n - right, n, k);
}

/** The unbiased estimate that all of k attempts are right, from `right` of n. */
export function passAllK(right: number, n: number, k: number): number {
  return allAmong(right, n, k);
}
