import type { Operation } from '../../contract/system.js';
import { chance, Purpose } from '../draws.js';
import type { Behaviour } from '../effects.js';
import type { Reply } from '../failures.js';
import type { Job } from './call-plan.js';
import type { Process } from './process.js';
import type { Role } from './role.js';

/** The share of the working set that one miss puts back. */
const REFILL_PER_MISS = 0.08;
const WORKING_SET_MB = 30;

/** Hits in proportion to how much of its working set it holds. Misses fill it again, up to its capacity. */
export class Cache implements Role {
  private filled = 1;

  constructor(private readonly process: Process) {}

  *handle({ request }: Job, { writes }: Operation, work: Behaviour<Reply>): Behaviour<Reply> {
    const { counts, settings, spec } = this.process;
    const reply = yield* work;
    if (reply !== 'ok' || writes) return reply;
    this.filled = Math.min(this.filled, settings.cacheCapacityShare);
    counts.cacheReads++;
    if (chance(request.key, Purpose.Hit, spec.hit_rate * this.filled)) {
      counts.cacheHits++;
      return 'ok';
    }
    this.filled = Math.min(settings.cacheCapacityShare, this.filled + REFILL_PER_MISS);
    return 'miss';
  }

  heldMb(): number {
    return WORKING_SET_MB * this.filled;
  }
}
