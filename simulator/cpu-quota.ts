const PERIOD_US = 100_000;
const LEAST_QUOTA_US = 1000;

/** A CPU limit as Linux enforces it. The kernel's least quota is 1 ms, so a very low limit needs a longer period. */
export function cpuQuota(cores: number): { quotaUs: number; periodUs: number } {
  const quotaUs = Math.max(LEAST_QUOTA_US, Math.round(cores * PERIOD_US));
  return { quotaUs, periodUs: Math.round(quotaUs / cores) };
}
