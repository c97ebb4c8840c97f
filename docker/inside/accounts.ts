import { existsSync, readFileSync } from 'node:fs';

const SCHEDULER_FILE = '/proc/self/schedstat';

/** The CPU time of all this process's threads. */
export function usedUs(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

export function residentBytes(): number {
  return 1024 * Number(/RssAnon:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1] ?? 0);
}

/** The time that the main thread has spent in the kernel's run queue. Null if the kernel keeps no such count. */
export function delayedUs(): number | null {
  return existsSync(SCHEDULER_FILE) ? Number(readFileSync(SCHEDULER_FILE, 'utf8').split(' ')[1]) / 1000 : null;
}

/** Null on cgroup v2, which has no hierarchy for memory alone. */
export function cgroupPath(): string | null {
  return /^\d+:memory:(.*)$/m.exec(readFileSync('/proc/self/cgroup', 'utf8'))?.[1] ?? null;
}
