import type { Operation } from '../../contract/system.js';
import { chance, Purpose } from '../draws.js';
import type { Behaviour } from '../effects.js';
import type { Reply } from '../failures.js';
import type { Job } from './call-plan.js';
import type { Process } from './process.js';
import type { Role } from './role.js';

const BURST_CALLS = 2;
const STRAY_REFUSAL_SHARE = 0.002;

/** An outside API. Under a rate limit it admits calls from a token bucket. */
export class Provider implements Role {
  private tokens = BURST_CALLS;
  private refilledAtUs = 0;

  constructor(private readonly process: Process) {}

  *handle({ request }: Job, _operation: Operation, work: Behaviour<Reply>): Behaviour<Reply> {
    if (chance(request.key, Purpose.Hit, STRAY_REFUSAL_SHARE) || !this.admits()) return 'quota';
    return yield* work;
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
