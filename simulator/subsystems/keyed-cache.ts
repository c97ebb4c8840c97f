import { deploymentOf } from '../../contract/layout.js';
import type { Component, Operation, System } from '../../contract/system.js';
import { chance, mix, Purpose, uniform } from '../draws.js';
import type { Request } from '../effects.js';
import type { Reply } from '../failures.js';
import type { Process } from '../service/process.js';
import type { Job, Role } from '../service/role.js';
import { type cache, WORKING_SET_MB } from './cache.js';
import { cacheKeyOf, pickPod } from './routing.js';

/** The operation by which a caller stores what it had to fetch. On a platform every cache has it. */
export const FILL = 'set_entry';
const FILLING: Operation = { cpu_ms: 0.2, wait_ms: 0.5, spread: 0.2, writes: true, calls: [] };

export const servedBy = ({ platform }: System, { kind, operations }: Component): Component['operations'] =>
  platform && kind === 'cache' ? { [FILL]: FILLING, ...operations } : operations;

interface Entry {
  storedUs: number;
  keepS: number;
}

/** On a platform: one shard of a cache. It holds what callers have stored, so a miss alone puts nothing back. */
export class KeyedCache implements Role {
  /** By key, the longest stored first. */
  private readonly entries = new Map<number, Entry>();
  private readonly keys: number;
  private readonly ttlS: number;
  /** A process that a run begins with has been up for long. It cannot tell its keys until it is told of the other shards. */
  private owedEntries: boolean;

  constructor(private readonly process: Process<typeof cache>) {
    ({ keys: this.keys, ttl_s: this.ttlS } = deploymentOf(process.system, process.component));
    this.owedEntries = process.host.nowUs() < 1e6;
  }

  after({ request }: Job, { writes }: Operation, reply: Reply): Reply {
    if (reply !== 'ok') return reply;
    const { host, counts, tallies, spec } = this.process;
    if (this.owedEntries) this.begin();
    const key = cacheKeyOf(request.input, this.keys);
    if (writes) {
      tallies.writes_per_s++;
      this.store(key, { storedUs: host.nowUs(), keepS: request.keepS || this.ttlS });
      return 'ok';
    }
    counts.cacheReads++;
    // The rest of the reads are for keys outside the working set.
    if (!this.holds(key, request) || !chance(request.key, Purpose.Hit, spec.hit_rate)) return 'miss';
    counts.cacheHits++;
    return 'ok';
  }

  tick(): void {
    const { settings, tallies } = this.process;
    if (this.owedEntries) this.begin();
    if (settings.cacheWarmed) this.load(0);
    this.evict();
    tallies.cache_entries = this.entries.size;
  }

  heldMb(): number {
    return (WORKING_SET_MB * this.entries.size * this.process.spec.replicas) / this.keys;
  }

  private get shards() {
    return this.process.around.cluster.endpoints[this.process.component]?.ready ?? [];
  }

  private begin(): void {
    this.owedEntries = this.shards.length === 0;
    this.load(this.ttlS);
  }

  /** Stores every key that is this shard's, with ages spread evenly up to `oldestS`. */
  private load(oldestS: number): void {
    const { host, instance, key: own } = this.process;
    for (let key = 0; key < this.keys; key++) {
      if (pickPod(key, this.shards)?.name !== instance) continue;
      const ageUs = 1e6 * oldestS * uniform(mix(own, key), Purpose.Housekeeping);
      this.store(key, { storedUs: host.nowUs() - ageUs, keepS: this.ttlS });
    }
  }

  /** An entry has expired once it is older than its writer, or this reader, allows. */
  private holds(key: number, { keepS }: Request): boolean {
    const entry = this.entries.get(key);
    if (!entry) return false;
    if (this.process.host.nowUs() - entry.storedUs < 1e6 * Math.min(entry.keepS, keepS || entry.keepS)) return true;
    this.entries.delete(key);
    this.process.tallies.expirations_per_s++;
    return false;
  }

  private store(key: number, entry: Entry): void {
    this.entries.delete(key);
    this.entries.set(key, entry);
    this.evict();
  }

  private evict(): void {
    const { settings, spec, tallies } = this.process;
    if (settings.cacheCapacityShare >= 1) return;
    const room = (settings.cacheCapacityShare * this.keys) / spec.replicas;
    for (const key of this.entries.keys()) {
      if (this.entries.size <= room) return;
      this.entries.delete(key);
      tallies.evictions_per_s++;
    }
  }
}
