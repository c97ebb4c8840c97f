import { cpuQuota } from '../simulator/cpu-quota.js';

export interface CpuLimits {
  CpuQuota: number;
  CpuPeriod: number;
  CpuShares: number;
}

/** To the engine, a quota of -1 is none. */
export const NO_QUOTA = -1;

export function cpuLimits(cores: number): CpuLimits {
  const { quotaUs, periodUs } = cpuQuota(cores);
  return { CpuQuota: quotaUs, CpuPeriod: periodUs, CpuShares: 1024 };
}

/** With no quota, but giving way to the containers at work. */
export const BOOTING: CpuLimits = { ...cpuLimits(1), CpuQuota: NO_QUOTA, CpuShares: 128 };

/** With no swap. */
export function memoryLimits(mb: number): { Memory: number; MemorySwap: number } {
  const bytes = Math.round(1024 * 1024 * mb);
  return { Memory: bytes, MemorySwap: bytes };
}
