import { LRUCache } from 'lru-cache';
import { InputError } from '../../contract/errors.js';
import { outputOf } from '../../jobs/job.js';
import { startThreads, type Threads } from '../../jobs/threads.js';
import type { Order } from './lane-thread.js';
import type { RolloutInput, Seat } from './rollout.js';

/** The parsed evidence that all lanes keep between them, and the least that one keeps: a few of the largest cases. */
const CACHE_BYTES = 768 * 2 ** 20;
const LEAST_CACHE_BYTES = 256 * 2 ** 20;
const REMEMBERED_INCIDENTS = 4096;

/** A thread that holds rollouts, so that a heavy call holds up neither a reset nor the other lanes. */
class Lane {
  /** How many seats it has. */
  load = 0;
  private seated = 0;
  private closed = false;
  private pool: Threads<Order, unknown> | undefined;

  constructor(private readonly cacheBytes: number) {}

  /** It does not wait behind the lane's calls. If the rollout cannot be opened, its first use says so. */
  seat(input: RolloutInput): Seat {
    const id = this.seated++;
    this.load++;
    const opened = this.send({ id, to: 'open', input });
    opened.catch(() => {});
    return {
      call: (name, input) => opened.then(() => this.send({ id, to: 'call', name, input })),
      finish: (lastWords) => opened.then(() => this.send({ id, to: 'finish', lastWords })),
      leave: async () => {
        this.load--;
        this.send({ id, to: 'drop' }).catch(() => {});
      },
    };
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.pool?.destroy();
  }

  /** Orders are obeyed in the order given. */
  private async send<Reply>(order: Order): Promise<Reply> {
    if (this.closed) throw new InputError('These episodes have been closed.');
    this.pool ??= startThreads('harness/episodes/lane-thread.js', 1, { cacheBytes: this.cacheBytes });
    return outputOf(await this.pool.run(order)) as Reply;
  }
}

/** Where the rollouts that only diagnose are held. */
export class Lanes {
  private readonly all: Lane[];
  private readonly homes = new LRUCache<string, Lane>({ max: REMEMBERED_INCIDENTS });

  constructor(count: number) {
    const cacheBytes = Math.max(LEAST_CACHE_BYTES, Math.floor(CACHE_BYTES / count));
    this.all = Array.from({ length: count }, () => new Lane(cacheBytes));
  }

  /** The rollouts of an incident share a lane, and so its parsed evidence. A new incident gets the emptiest. */
  seat(input: RolloutInput): Seat {
    const lane =
      this.homes.get(input.sha256) ?? this.all.reduce((best, other) => (other.load < best.load ? other : best));
    this.homes.set(input.sha256, lane);
    return lane.seat(input);
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((lane) => lane.close()));
  }
}
