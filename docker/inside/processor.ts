const SLICE_US = 1000;

function usedUs(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/**
 * Burns CPU for tasks, first come first served. It counts CPU really used, so work under a quota takes longer, and
 * it lets the event loop turn between slices, so requests are accepted and timed while they queue.
 */
export class Processor {
  private readonly queue: { leftUs: number; done: () => void }[] = [];

  use(us: number, done: () => void): void {
    if (this.queue.push({ leftUs: us, done }) === 1) setImmediate(this.slice);
  }

  private readonly slice = () => {
    const [work] = this.queue;
    if (!work) return;
    const startUs = usedUs();
    let spentUs = 0;
    while (spentUs < Math.min(SLICE_US, work.leftUs)) spentUs = usedUs() - startUs;
    work.leftUs -= spentUs;
    if (work.leftUs <= 0) this.queue.shift();
    if (this.queue.length > 0) setImmediate(this.slice);
    if (work.leftUs <= 0) work.done();
  };
}
