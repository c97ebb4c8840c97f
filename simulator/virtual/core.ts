import { cpuQuota } from '../cpu-quota.js';
import type { NodeCores } from './node-cores.js';

/** One core under a quota: work runs at full speed until the period's quota is spent, then stalls. */
export class Core {
  usedUs = 0;
  throttledUs = 0;
  waitedUs = 0;
  private quotaUs = 0;
  private periodUs = 0;
  private periodEndUs = 0;
  private spentUs = 0;

  constructor(private readonly node: NodeCores | null = null) {}

  limit(cores: number): void {
    ({ quotaUs: this.quotaUs, periodUs: this.periodUs } = cpuQuota(cores));
  }

  /** Runs work that starts now, and gives the time at which it ends. */
  run(nowUs: number, workUs: number): number {
    let timeUs = this.node ? this.node.book(nowUs, workUs) : nowUs;
    this.waitedUs += timeUs - nowUs;
    this.usedUs += workUs;
    for (let leftUs = workUs; leftUs > 0; ) {
      if (timeUs >= this.periodEndUs) {
        this.periodEndUs = timeUs - ((timeUs - this.periodEndUs) % this.periodUs) + this.periodUs;
        this.spentUs = 0;
      }
      const sliceUs = Math.min(leftUs, this.quotaUs - this.spentUs, this.periodEndUs - timeUs);
      if (sliceUs > 0) {
        this.spentUs += sliceUs;
        leftUs -= sliceUs;
        timeUs += sliceUs;
      } else {
        this.throttledUs += this.periodEndUs - timeUs;
        timeUs = this.periodEndUs;
      }
    }
    return timeUs;
  }
}
