import { Core } from './core.js';

/** An instance's cores. Each has an equal part of its CPU limit. */
export class Processor {
  readonly cores: Core[];

  constructor(count: number) {
    this.cores = Array.from({ length: count }, () => new Core());
  }

  limit(total: number): void {
    for (const core of this.cores) core.limit(total / this.cores.length);
  }

  /** The CPU used, and the mean time for which a core was held back, since the last call. */
  takeUsage(): { cpuUs: number; throttledUs: number } {
    let [cpuUs, throttledUs] = [0, 0];
    for (const core of this.cores) {
      cpuUs += core.usedUs;
      throttledUs += core.throttledUs;
      core.usedUs = 0;
      core.throttledUs = 0;
    }
    return { cpuUs, throttledUs: throttledUs / this.cores.length };
  }
}
