import { pbkdf2, pbkdf2Sync } from 'node:crypto';
import { usedUs } from './accounts.js';

const SLICE_US = 1000;
const TRIAL_ROUNDS = 20_000;

/** Burns CPU for tasks, first come first served. */
export interface Processor {
  use(us: number, done: () => void): void;
}

export const processorOf = (cores: number): Processor => (cores > 1 ? new ManyCores() : new OneCore());

/**
 * Burns on the main thread. It counts CPU really used, so work under a quota takes longer, and
 * it lets the event loop turn between slices, so requests are accepted and timed while they queue.
 */
class OneCore implements Processor {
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

/** Burns by hashing on libuv's threads, of which the container is given one for each core. */
class ManyCores implements Processor {
  private readonly roundsPerUs: number;

  constructor() {
    // The first hash loads the library.
    pbkdf2Sync('', '', 1, 32, 'sha256');
    const startUs = usedUs();
    pbkdf2Sync('', '', TRIAL_ROUNDS, 32, 'sha256');
    this.roundsPerUs = TRIAL_ROUNDS / Math.max(1, usedUs() - startUs);
  }

  use(us: number, done: () => void): void {
    pbkdf2('', '', Math.max(1, Math.round(us * this.roundsPerUs)), 32, 'sha256', () => done());
  }
}
