import { componentOf, instancesOf } from '../../contract/system.js';
import { choice, mix, Purpose } from '../draws.js';
import { type Behaviour, call, type Outgoing, type Request, wait } from '../effects.js';
import { codeOf, failed, type Reply } from '../failures.js';
import type { SpanWriter } from '../span-table.js';
import { type admission, isRevoked } from '../subsystems/admission.js';
import { Breaker, type breaker } from '../subsystems/breaker.js';
import { type network, unsendable } from '../subsystems/network.js';
import { type Caller, type policy, type Terms, termsOf } from '../subsystems/policy.js';
import type { Pools, pools } from '../subsystems/pools.js';
import type { Process } from './process.js';
import type { Slots } from './slots.js';

export type Client = Process<typeof admission & typeof breaker & typeof network & typeof policy & typeof pools>;

/** How long it takes to learn that a call cannot even be sent. */
const UNSENT_US = 1500;

/** One instance's way to one peer. It makes single attempts; the retry policy is above it. */
export class Link implements Caller {
  terms: Terms;
  private readonly instances: string[];
  private readonly pool: Slots;
  private readonly breaker: Breaker | null;
  /** By operation. */
  private readonly spans = new Map<string, SpanWriter>();

  constructor(
    readonly process: Client,
    readonly peer: string,
    private readonly pools: Pools,
  ) {
    this.terms = termsOf(process, peer);
    this.instances = instancesOf(process.system, peer);
    this.pool = pools.to(peer);
    this.breaker = process.spec.client.breaker ? new Breaker(process, peer) : null;
  }

  applySettings(): void {
    this.terms = termsOf(this.process, this.peer);
  }

  *attempt(outgoing: Outgoing, attempt: number): Behaviour<Reply> {
    const { process, pool } = this;
    const { host } = process;
    if (this.breaker && !this.breaker.allows(host.nowUs())) return 'breaker';
    const timeoutUs = Math.round(1000 * this.terms.timeoutMs);
    if (!pool.take() && !(yield* pool.queue(Math.min(timeoutUs, outgoing.deadlineUs - host.nowUs())))) return 'pool';

    const key = mix(outgoing.key, attempt);
    const startUs = host.nowUs();
    const stampUs = process.stamp(startUs);
    const allowedUs = Math.min(timeoutUs, outgoing.deadlineUs - startUs);
    let reply: Reply | null = allowedUs > 0 ? unsendable(process, this.peer, key) : 'deadline';
    if (reply) yield wait(UNSENT_US);
    else {
      const request = this.requestOf(outgoing, key, stampUs, startUs + allowedUs);
      reply = yield call(choice(key, Purpose.Replica, this.instances), request, allowedUs);
      if (reply === 'timeout' || reply === 'deadline') reply = allowedUs < timeoutUs ? 'deadline' : 'timeout';
    }

    this.pools.giveBack(pool, this.peer, key);
    this.count(outgoing, attempt, failed(reply));
    const { operation, trace, parent } = outgoing;
    this.spansOf(operation).write(trace, key, parent, stampUs, host.nowUs() - startUs, codeOf(reply), attempt);
    return reply;
  }

  private requestOf(outgoing: Outgoing, key: number, signedAtUs: number, deadlineUs: number): Request {
    const { component: from, settings } = this.process;
    const { operation, trace, input, field } = outgoing;
    const flaw = isRevoked(settings, this.peer, input) ? 'credential' : outgoing.flaw;
    return { operation, from, trace, key, input, deadlineUs, signedAtUs, flaw, field, streamMs: 0 };
  }

  private count({ trace }: Outgoing, attempt: number, failure: boolean): void {
    const { counts } = this.process;
    counts.outbound++;
    if (attempt > 1) counts.retries++;
    if (failure) counts.outboundErrors++;
    this.breaker?.note(failure, trace);
  }

  private spansOf(name: string): SpanWriter {
    let writer = this.spans.get(name);
    if (!writer) {
      const { peer } = this;
      const { host, system, component, instance } = this.process;
      const kind = componentOf(system, peer).kind === 'queue' ? 'producer' : 'client';
      writer = host.spans({ component, instance, name, kind, peer });
      this.spans.set(name, writer);
    }
    return writer;
  }
}
