import { setMaxListeners } from 'node:events';
import { LRUCache } from 'lru-cache';
import { IncompleteError } from '../../contract/errors.js';
import type { Slot } from '../../contract/generation.js';
import type { Difficulty } from '../../contract/label.js';
import type { Supervision } from '../../contract/progress.js';
import type { Executor } from '../../jobs/job.js';
import { localExecutor } from '../../jobs/local-executors.js';
import type { FilledSlot } from '../case-job.js';
import type { Design } from './design.js';
import { INCIDENT_JOB, type IncidentSettings } from './incident-job.js';

/** Incidents that are kept after their first use, for other rollouts. One that has gone is made again, the same. */
const KEPT = 64;

export type Made = NonNullable<FilledSlot['made']>;

export interface SupplyOptions extends Pick<Supervision, 'onNotice'> {
  ahead: number;
  workers: number;
  redis?: string | undefined;
}

/** Makes a design's incidents when they are asked for, and those that come next before they are. */
export class Supply {
  private readonly known: LRUCache<string, Promise<Made>>;
  /** The incidents that are being made, and that nobody has asked for yet. */
  private readonly early = new Set<string>();

  static async open(design: Design, shared: IncidentSettings, options: SupplyOptions): Promise<Supply> {
    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    const work = { ...options, module: INCIDENT_JOB, shared, signal: stop.signal };
    const executor: Executor<Slot[], FilledSlot['made']> =
      options.redis === undefined
        ? await localExecutor(work)
        : await (await import('../../jobs/redis/coordinator.js')).Coordinator.open(options.redis, work, () => {});
    return new Supply(design, executor, options.ahead, stop);
  }

  constructor(
    private readonly design: Design,
    private readonly executor: Executor<Slot[], FilledSlot['made']>,
    private readonly ahead: number,
    private readonly stop: AbortController,
  ) {
    this.known = new LRUCache({ max: KEPT + ahead });
  }

  /** One that is not `inTurn` is a redraw, and says nothing of what will be asked for next. */
  take(n: number, difficulty?: Difficulty, inTurn = true): Promise<Made> {
    const made = this.begin(n, difficulty);
    this.early.delete(nameOf(n, difficulty));
    if (inTurn) this.prepare(n + 1, difficulty);
    return made;
  }

  async close(): Promise<void> {
    this.stop.abort(new IncompleteError('The episodes have been closed.'));
    await this.executor.close();
  }

  /** Begins the incidents from `first` on. A caller who skips about cannot queue more than `ahead` that nobody wants. */
  private prepare(first: number, difficulty?: Difficulty): void {
    for (let n = first; n < first + this.ahead && this.early.size < this.ahead; n++) {
      const name = nameOf(n, difficulty);
      if (this.known.has(name)) continue;
      this.early.add(name);
      const ended = () => this.early.delete(name);
      this.begin(n, difficulty).then(ended, ended);
    }
  }

  private begin(n: number, difficulty?: Difficulty): Promise<Made> {
    const name = nameOf(n, difficulty);
    let made = this.known.get(name);
    if (!made) {
      made = this.make(n, this.design.slotsFor(n, difficulty));
      this.known.set(name, made);
      made.catch(() => this.known.delete(name));
    }
    return made;
  }

  private async make(n: number, slots: Slot[]): Promise<Made> {
    const outputs: FilledSlot['made'][] = [];
    await this.executor.run(slots, async (output) => void outputs.push(output));
    if (outputs[0]) return outputs[0];
    throw new IncompleteError(
      `No scenario for incident ${n} passed its checks. Ask for another, or raise the spec's max_attempts.`,
    );
  }
}

const nameOf = (n: number, difficulty?: Difficulty) => `${difficulty}/${n}`;
