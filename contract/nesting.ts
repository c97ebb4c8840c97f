/** Far more than real data has, and far less than overflows the stack of whatever walks or prints it. */
export const MOST_LEVELS = 100;

export function isTooDeep(value: unknown, levels = MOST_LEVELS): boolean {
  if (value === null || typeof value !== 'object') return false;
  return levels === 0 || Object.values(value).some((item) => isTooDeep(item, levels - 1));
}

/** Parsed JSON, with a remark in place of whatever lies too deep. */
export function cutDeep<T>(value: T, levels = MOST_LEVELS): T {
  if (!isTooDeep(value, levels)) return value;
  if (levels === 0) return `[nested over ${MOST_LEVELS} levels deep]` as T;
  if (Array.isArray(value)) return value.map((item) => cutDeep(item, levels - 1)) as T;
  return Object.fromEntries(
    Object.entries(value as object).map(([key, item]) => [key, cutDeep(item, levels - 1)]),
  ) as T;
}
