import { z } from 'zod';
import { deploymentOf } from '../../contract/layout.js';
import { componentOf } from '../../contract/system.js';
import { chance, mix, Purpose } from '../draws.js';
import type { Outgoing } from '../effects.js';
import type { Process } from '../service/process.js';
import { amount, either, flag, rules, scope, share, struckShare, total } from '../subsystem.js';
import type { Address } from '../surroundings.js';
import { type discovery, Watch } from './discovery.js';

/** The share of calls that find no idle connection in their pool, and open one. */
const FRESH_SHARE = 0.12;

/** On a platform: how a call finds its pod. */
export const routing = {
  settings: {
    extraConnections: total(amount, 'On a platform: further connections opened and closed for each call.'),
    extraLookups: total(amount, 'On a platform: further names looked up for each call, as through a search list.'),
    readsToPrimary: rules(
      z.strictObject({ peer: scope, share }),
      "On a platform: the share of a database's reads that are sent to its primary.",
    ),
    keepsPrimary: flag(false, 'On a platform: if true, it goes on writing to the primary that it last knew.'),
  },
  events: {},
};

/** Rendezvous hashing: when a pod comes or goes, only its own requests move. */
export function pickPod(key: number, pods: readonly Address[], except: Address | null = null): Address | null {
  let best: Address | null = null;
  let highest = 0;
  for (const pod of pods) {
    if (pod.name === except?.name) continue;
    const score = mix(key, pod.key);
    if (best && score <= highest) continue;
    best = pod;
    highest = score;
  }
  return best;
}

/** Which of a cache's keys a user's input asks for. */
export const cacheKeyOf = (input: number, keys: number) => (mix(input, Purpose.Hit) >>> 0) % keys;

/** One process's way to one peer. */
export class Route {
  readonly watch: Watch;
  private readonly kind: string;
  private readonly keys: number;
  private readonly writing: Set<string>;
  private primary: Address | null = null;

  constructor(
    private readonly process: Process<typeof routing & typeof discovery>,
    private readonly peer: string,
  ) {
    const { kind, operations } = componentOf(process.system, peer);
    this.watch = new Watch(process, peer);
    this.kind = kind;
    this.keys = deploymentOf(process.system, peer).keys;
    this.writing = new Set(Object.keys(operations).filter((name) => operations[name]?.writes));
  }

  /** The pod for the attempt with this key, or how the attempt fails without reaching one. */
  find(outgoing: Outgoing, key: number): Address | 'refused' | 'lookup' | 'timeout' {
    const { settings, tallies, around } = this.process;
    const { cluster } = around;
    const fresh = chance(key, Purpose.Connect, FRESH_SHARE);
    tallies.lookups_per_s += Number(fresh) + settings.extraLookups;
    tallies.connections_per_s += Number(fresh) + settings.extraConnections;
    if (fresh && chance(key, Purpose.Resolve, cluster.unansweredShare)) return 'lookup';
    const pod = this.choose(outgoing, key);
    if (!pod) return 'refused';
    if (!fresh) return pod;
    const dropped = either(cluster.droppedShares[around.node] ?? 0, cluster.droppedShares[pod.node] ?? 0);
    return chance(key, Purpose.Track, dropped) ? 'timeout' : pod;
  }

  private choose({ operation, input }: Outgoing, key: number): Address | null {
    const { settings } = this.process;
    const { endpoints } = this.watch;
    if (!endpoints) return null;
    if (this.kind === 'cache') return pickPod(cacheKeyOf(input, this.keys), endpoints.ready);
    if (this.kind !== 'database') return pickPod(key, endpoints.ready);
    if (!settings.keepsPrimary || !this.primary) this.primary = endpoints.primary;
    if (this.writing.has(operation)) return this.primary;
    const toPrimary = chance(key, Purpose.Replica, struckShare(settings.readsToPrimary, 'peer', this.peer));
    return (toPrimary ? null : pickPod(key, endpoints.ready, endpoints.primary)) ?? endpoints.primary;
  }
}
