import type Dockerode from 'dockerode';
import type { PlatformScrape } from '../simulator/telemetry/counters.js';

/** The kernel's account of one container, as the engine reads it. The times only grow while the process lives. */
interface Usage {
  readAtMs: number;
  cpuUs: number;
  throttledUs: number;
  memoryMb: number;
}

/** Null if the container is not running. */
export async function readUsage(container: Dockerode.Container): Promise<Usage | null> {
  const { read, cpu_stats, memory_stats } = await container.stats({ stream: false, 'one-shot': true });
  if (!cpu_stats?.cpu_usage.total_usage || !memory_stats.stats) return null;
  // The process's own pages, under their names in cgroup v1 and v2. The page cache is shared between containers.
  const { rss, anon } = memory_stats.stats as { rss?: number; anon?: number };
  return {
    readAtMs: Date.parse(read),
    cpuUs: cpu_stats.cpu_usage.total_usage / 1000,
    throttledUs: cpu_stats.throttling_data.throttled_time / 1000,
    memoryMb: (anon ?? rss ?? 0) / 1024 / 1024,
  };
}

/** Turns one process's readings into intervals. An engine reads when it gets round to it, so growth is scaled. */
export class UsageMeter {
  private before: Usage | null = null;
  private latest: PlatformScrape | null = null;
  private delayedUs = 0;
  private throttledUs = 0;

  /** The first reading only sets the start. */
  take(after: Usage | null, intervalUs: number): PlatformScrape | null {
    const { before } = this;
    if (!after) return null;
    // A busy engine answers several scrapes with one late reading, which then stands for all their intervals.
    if (before && after.readAtMs <= before.readAtMs) return this.latest;
    this.before = after;
    if (!before) return null;
    const scale = intervalUs / (1000 * (after.readAtMs - before.readAtMs));
    this.latest = {
      cpuUs: scale * (after.cpuUs - before.cpuUs),
      throttledUs: scale * (after.throttledUs - before.throttledUs),
      memoryMb: after.memoryMb,
    };
    this.throttledUs += this.latest.throttledUs;
    return this.latest;
  }

  /** The process's delay since it last told of it, less what its own quota caused: its wait for a shared core. */
  waitedUs(delayedUs: number | null): number | undefined {
    if (delayedUs === null) return undefined;
    const waitedUs = Math.max(0, delayedUs - this.delayedUs - this.throttledUs);
    this.delayedUs = delayedUs;
    this.throttledUs = 0;
    return waitedUs;
  }
}
