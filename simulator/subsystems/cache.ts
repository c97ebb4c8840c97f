import type { Operation } from '../../contract/system.js';
import { chance, Purpose } from '../draws.js';
import type { Reply } from '../failures.js';
import type { Process } from '../service/process.js';
import type { Job, Role } from '../service/role.js';
import { flag, type SettingsOf, setting, share } from '../subsystem.js';

/** The share of the working set that one miss puts back. */
const REFILL_PER_MISS = 0.08;
export const WORKING_SET_MB = 30;

export const cache = {
  settings: {
    cacheCapacityShare: setting(
      share.default(1).describe('The share of its working set that a cache can keep.'),
      (layers) => layers.reduce((a, b) => a * b, 1),
    ),
    cacheWarmed: flag(false, 'If true, a cache is being loaded with its whole working set.'),
  },
  events: {},
};

type Own = SettingsOf<typeof cache>;

/** With no platform: hits in proportion to how much of its working set it holds. Misses fill it again, up to its capacity. */
export class Cache implements Role<Own> {
  private filled = 1;

  constructor(private readonly process: Process<typeof cache>) {}

  after({ request, settings }: Job<Own>, { writes }: Operation, reply: Reply): Reply {
    if (reply !== 'ok' || writes) return reply;
    const { counts, spec } = this.process;
    this.filled = Math.min(settings.cacheWarmed ? 1 : this.filled, settings.cacheCapacityShare);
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
