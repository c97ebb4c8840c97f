import { type Component, componentOf, instancesOf } from '../../contract/system.js';
import { chance, choice, mix, Purpose } from '../draws.js';
import { type Behaviour, call, type Request, wait } from '../effects.js';
import { codeOf, type Failure, failed, type Reply } from '../failures.js';
import { covers } from '../settings.js';
import { Breaker } from './breaker.js';
import type { Process } from './process.js';
import type { Slots } from './slots.js';

/** One call as the caller means it, before any attempt. */
export interface Outgoing
  extends Pick<Request, 'operation' | 'trace' | 'key' | 'input' | 'deadlineUs' | 'flaw' | 'field'> {
  /** The span that the call is made from. */
  parent: number;
}

const STRAY_FAILURES: Failure[] = ['reset', 'reset', 'reset', 'refused', 'lookup', 'unreadable', 'handshake'];
/** How long it takes to learn that a call cannot even be sent. */
const UNSENT_US = 1500;

/** One instance's way to one peer. It makes single attempts; the retry policy is above it. */
export class Link {
  readonly peerSpec: Component;
  private readonly instances: string[];
  private readonly breaker: Breaker | null;
  private unreturned = 0;

  constructor(
    readonly process: Process,
    readonly peer: string,
    private readonly pool: Slots,
  ) {
    this.peerSpec = componentOf(process.system, peer);
    this.instances = instancesOf(process.system, peer);
    this.breaker = process.spec.client.breaker ? new Breaker() : null;
  }

  get timeoutMs(): number {
    const { timeout } = this.process.settings;
    return timeout && covers(timeout.peer, this.peer) ? timeout.ms : this.process.spec.client.timeout_ms;
  }

  /** `attempt` counts from 1. */
  *attempt(outgoing: Outgoing, attempt: number): Behaviour<Reply> {
    const { process, peer, pool, breaker } = this;
    const { host, counts } = process;
    if (breaker && !breaker.allows(host.nowUs())) return 'breaker';
    const timeoutUs = Math.round(1000 * this.timeoutMs);
    if (!pool.take() && !(yield* pool.queue(Math.min(timeoutUs, outgoing.deadlineUs - host.nowUs())))) return 'pool';

    const key = mix(outgoing.key, attempt);
    const startUs = host.nowUs();
    const stampUs = process.stamp(startUs);
    const allowedUs = Math.min(timeoutUs, outgoing.deadlineUs - startUs);
    let reply: Reply | null = allowedUs > 0 ? this.unsendable(key) : 'deadline';
    if (reply) yield wait(UNSENT_US);
    else {
      const { operation, trace, input, field } = outgoing;
      const flaw = this.affects(process.settings.revokedCredential, input, Purpose.Credential)
        ? 'credential'
        : outgoing.flaw;
      const request = {
        operation,
        from: process.component,
        trace,
        key,
        input,
        deadlineUs: startUs + allowedUs,
        signedAtUs: stampUs,
        flaw,
        field,
        streamMs: 0,
      };
      reply = yield call(choice(key, Purpose.Replica, this.instances), request, allowedUs);
      if (reply === 'timeout' || reply === 'deadline') reply = allowedUs < timeoutUs ? 'deadline' : 'timeout';
    }

    if (this.affects(process.settings.unreturnedConnections, key, Purpose.Leak)) this.unreturned++;
    else pool.release();
    counts.outbound++;
    if (attempt > 1) counts.retries++;
    if (failed(reply)) counts.outboundErrors++;
    if (breaker?.note(failed(reply), host.nowUs()))
      process.log('warn', `circuit breaker for ${peer} opened`, outgoing.trace, peer);
    host.span({
      trace: outgoing.trace,
      id: key,
      parent: outgoing.parent,
      component: process.component,
      instance: process.instance,
      name: outgoing.operation,
      kind: this.peerSpec.kind === 'queue' ? 'producer' : 'client',
      peer,
      startUs: stampUs,
      durationUs: host.nowUs() - startUs,
      code: codeOf(reply),
      attempt,
    });
    return reply;
  }

  returnConnections(): void {
    for (; this.unreturned > 0; this.unreturned--) this.pool.release();
  }

  private affects(setting: { peer: string | null; share: number } | null, key: number, purpose: Purpose): boolean {
    return setting !== null && covers(setting.peer, this.peer) && chance(key, purpose, setting.share);
  }

  private unsendable(key: number): Failure | null {
    const { settings, spec } = this.process;
    if (chance(key, Purpose.Lookup, settings.lookupFailureShare)) return 'lookup';
    if (this.affects(settings.staleAddress, key, Purpose.Address)) return 'refused';
    return chance(key, Purpose.StrayCall, spec.error_rate) ? choice(key, Purpose.Wording, STRAY_FAILURES) : null;
  }
}
