import { z } from 'zod';
import { heavyTailedUs, Purpose } from '../draws.js';
import { type Behaviour, wait } from '../effects.js';
import type { Reply } from '../failures.js';
import type { Process } from '../service/process.js';
import type { Job } from '../service/role.js';
import { Slots } from '../service/slots.js';
import { limit } from '../subsystem.js';

const SPREAD = 0.15;
/** Small enough for V8 to keep the size of all slots as an integer. */
const UNLIMITED = 1e9;

export const bulkExports = {
  settings: {
    exportThreads: limit(
      z.number().int().min(1),
      'Limits the bulk exports that stream at once. The rest queue, and some give up.',
    ),
  },
  events: {},
};

/** Exports trickle out on threads of their own and delay nobody else, but the gauges count them like any request. */
export class BulkExports {
  readonly threads: Slots;

  constructor(private readonly process: Process<typeof bulkExports>) {
    this.threads = new Slots(process.host, 0);
    this.applySettings();
  }

  applySettings(): void {
    this.threads.resize(this.process.settings.exportThreads ?? UNLIMITED);
  }

  *serve({ request: { streamMs }, span }: Job): Behaviour<Reply> {
    const { threads } = this;
    if (!threads.take() && !(yield* threads.queue(1000 * streamMs))) return 'overloaded';
    yield wait(heavyTailedUs(span, Purpose.WaitTime, streamMs, SPREAD));
    threads.release();
    return 'ok';
  }
}
