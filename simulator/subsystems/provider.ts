import { z } from 'zod';
import { chance, Purpose } from '../draws.js';
import type { Failure } from '../failures.js';
import type { Process } from '../service/process.js';
import type { Job, Role } from '../service/role.js';
import { limit } from '../subsystem.js';

const BURST_CALLS = 2;
/** On a platform a quota is counted over this long, so one that is above the demand refuses no ordinary burst. */
const WINDOW_S = 5;
const STRAY_REFUSAL_SHARE = 0.002;

export const provider = {
  settings: { rateLimitPerS: limit(z.number().positive(), 'Calls a second that a provider accepts.') },
  events: {},
};

/** An outside API. Under a rate limit it admits calls from a token bucket. */
export class Provider implements Role {
  private tokens = Number.POSITIVE_INFINITY;
  private refilledAtUs = 0;

  constructor(private readonly process: Process<typeof provider>) {}

  before({ request }: Job): Failure | null {
    return chance(request.key, Purpose.Hit, STRAY_REFUSAL_SHARE) || !this.admits() ? 'quota' : null;
  }

  private admits(): boolean {
    const { host, settings, system } = this.process;
    if (settings.rateLimitPerS === null) return true;
    const nowUs = host.nowUs();
    const burst = Math.max(BURST_CALLS, system.platform ? WINDOW_S * settings.rateLimitPerS : 0);
    this.tokens = Math.min(burst, this.tokens + (settings.rateLimitPerS * (nowUs - this.refilledAtUs)) / 1e6);
    this.refilledAtUs = nowUs;
    if (this.tokens < 1) return false;
    this.tokens--;
    return true;
  }
}
