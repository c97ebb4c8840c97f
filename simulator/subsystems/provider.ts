import { z } from 'zod';
import { chance, Purpose } from '../draws.js';
import type { Failure } from '../failures.js';
import type { Process } from '../service/process.js';
import type { Job, Role } from '../service/role.js';
import { limit } from '../subsystem.js';

const BURST_CALLS = 2;
const STRAY_REFUSAL_SHARE = 0.002;

export const provider = {
  settings: { rateLimitPerS: limit(z.number().positive(), 'Calls a second that a provider accepts.') },
  events: {},
};

/** An outside API. Under a rate limit it admits calls from a token bucket. */
export class Provider implements Role {
  private tokens = BURST_CALLS;
  private refilledAtUs = 0;

  constructor(private readonly process: Process<typeof provider>) {}

  before({ request }: Job): Failure | null {
    return chance(request.key, Purpose.Hit, STRAY_REFUSAL_SHARE) || !this.admits() ? 'quota' : null;
  }

  private admits(): boolean {
    const { host, settings } = this.process;
    if (settings.rateLimitPerS === null) return true;
    const nowUs = host.nowUs();
    this.tokens = Math.min(BURST_CALLS, this.tokens + (settings.rateLimitPerS * (nowUs - this.refilledAtUs)) / 1e6);
    this.refilledAtUs = nowUs;
    if (this.tokens < 1) return false;
    this.tokens--;
    return true;
  }
}
