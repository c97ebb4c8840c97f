import { heavyTailedUs, Purpose } from '../draws.js';
import { type Behaviour, wait } from '../effects.js';
import type { Reply } from '../failures.js';
import type { Job } from './call-plan.js';
import type { Process } from './process.js';
import { Slots } from './slots.js';

const SPREAD = 0.15;

/** Exports trickle out on threads of their own and delay nobody else, but the gauges count them like any request. */
export class BulkExports {
  readonly threads: Slots;

  constructor(private readonly process: Process) {
    this.threads = new Slots(process.host, 0);
    this.applySettings();
  }

  applySettings(): void {
    this.threads.resize(this.process.settings.exportThreads ?? Number.MAX_SAFE_INTEGER);
  }

  *serve({ request: { streamMs }, span }: Job): Behaviour<Reply> {
    const { threads } = this;
    if (!threads.take() && !(yield* threads.queue(1000 * streamMs))) return 'overloaded';
    yield wait(heavyTailedUs(span, Purpose.WaitTime, streamMs, SPREAD));
    threads.release();
    return 'ok';
  }
}
