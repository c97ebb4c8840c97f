import { z } from 'zod';
import { mixText } from '../draws.js';
import { NO_TRACE } from '../recording.js';
import type { Process } from '../service/process.js';
import { covers, event, rules, scope } from '../subsystem.js';
import type { Endpoints } from '../surroundings.js';

const SYNC_EVERY_S = 20;

/** On a platform: how a process keeps up with its peers' pods. */
export const discovery = {
  settings: {
    stuckWatches: rules(
      z.strictObject({ peer: scope }),
      "On a platform: it hears no more of a peer's pods, and goes on calling those that it last knew.",
    ),
  },
  events: {
    'endpoints.synced': event("Every 20 s, a service's watch on another service's pods was renewed.", {
      count: z.number(),
    }),
  },
};

/** One process's watch on one peer's pods. */
export class Watch {
  private known: Endpoints | undefined;
  private readonly phaseS: number;

  constructor(
    private readonly process: Process<typeof discovery>,
    private readonly peer: string,
  ) {
    this.phaseS = (mixText(process.key, peer) >>> 0) % SYNC_EVERY_S;
  }

  get endpoints(): Endpoints | undefined {
    if (!this.known || !this.isStuck) this.known = this.process.around.cluster.endpoints[this.peer];
    return this.known;
  }

  tick(second: number): void {
    if (second % SYNC_EVERY_S !== this.phaseS || this.isStuck) return;
    const { process, peer } = this;
    if (process.spec.kind === 'service' && process.system.components[peer]?.kind === 'service')
      process.emit('endpoints.synced', { count: this.endpoints?.ready.length ?? 0 }, NO_TRACE, peer);
  }

  private get isStuck(): boolean {
    const { stuckWatches } = this.process.settings;
    return stuckWatches.length > 0 && stuckWatches.some(({ peer }) => covers(peer, this.peer));
  }
}
