import { Core } from './core.js';
import type { NodeCores } from './node-cores.js';

/** An instance's cores. Each has an equal part of its CPU limit. */
export class Processor {
  readonly cores: Core[];

  private takenUs = 0;

  constructor(count: number, node: NodeCores | null = null) {
    this.cores = Array.from({ length: count }, () => new Core(node));
  }

  limit(total: number): void {
    for (const core of this.cores) core.limit(total / this.cores.length);
  }

  /** Since it was made. */
  get usedUs(): number {
    return this.cores.reduce((us, core) => us + core.usedUs, this.takenUs);
  }

  /** The CPU used, and the mean times for which a core was held back by its quota and by its node, since the last call. */
  takeUsage(): { cpuUs: number; throttledUs: number; waitedUs: number } {
    let [cpuUs, throttledUs, waitedUs] = [0, 0, 0];
    for (const core of this.cores) {
      cpuUs += core.usedUs;
      throttledUs += core.throttledUs;
      waitedUs += core.waitedUs;
      core.waitedUs = 0;
      core.usedUs = 0;
      core.throttledUs = 0;
    }
    this.takenUs += cpuUs;
    return { cpuUs, throttledUs: throttledUs / this.cores.length, waitedUs: waitedUs / this.cores.length };
  }
}
