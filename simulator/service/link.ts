import { componentOf } from '../../contract/system.js';
import { choice, mix, Purpose } from '../draws.js';
import { type Behaviour, call, type Effect, type Outgoing, type Request, wait } from '../effects.js';
import { codeOf, type Failure, failed, type Reply } from '../failures.js';
import type { SpanWriter } from '../span-table.js';
import { LINGERING_US } from '../stage.js';
import { type admission, isRevoked } from '../subsystems/admission.js';
import { Breaker, type breaker } from '../subsystems/breaker.js';
import type { discovery } from '../subsystems/discovery.js';
import { type network, unsendable } from '../subsystems/network.js';
import { type Caller, type policy, type Terms, termsOf } from '../subsystems/policy.js';
import type { Pools, pools } from '../subsystems/pools.js';
import { Route, type routing } from '../subsystems/routing.js';
import { addressesOf } from './names.js';
import type { Process } from './process.js';
import type { Slots } from './slots.js';

export type Client = Process<
  typeof admission & typeof breaker & typeof network & typeof policy & typeof pools & typeof routing & typeof discovery
>;

/** How long it takes to learn that a call cannot even be sent. */
const UNSENT_US = 1500;
/** How long a lookup is waited for. */
const LOOKUP_US = 1_000_000;

/** An attempt that holds a connection and is under way. */
interface Sent {
  effect: Effect;
  outgoing: Outgoing;
  attempt: number;
  key: number;
  startUs: number;
  stampUs: number;
  /** Whether the request's deadline comes before the attempt's timeout. */
  cutShort: boolean;
  unsent: Failure | null;
}

/** One instance's way to one peer. It makes single attempts; the retry policy is above it. */
export class Link implements Caller {
  terms: Terms;
  readonly route: Route | null;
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
    this.instances = addressesOf(process.system, peer);
    this.pool = pools.to(peer);
    this.breaker = process.spec.client.breaker ? new Breaker(process, peer) : null;
    this.route = process.system.platform ? new Route(process, peer) : null;
  }

  applySettings(): void {
    this.terms = termsOf(this.process, this.peer);
  }

  *attempt(outgoing: Outgoing, attempt: number): Behaviour<Reply> {
    const { host } = this.process;
    if (this.breaker && !this.breaker.allows(host.nowUs())) return 'breaker';
    const { timeoutUs } = this.terms;
    if (!this.pool.take() && !(yield* this.pool.queue(Math.min(timeoutUs, outgoing.deadlineUs - host.nowUs()))))
      return 'pool';
    const sent = this.send(outgoing, attempt, timeoutUs);
    return this.settle(sent, yield sent.effect);
  }

  /** Begins the usual first attempt, which has nothing to wait for and so needs no generator. Null for any other. */
  sendAtOnce(outgoing: Outgoing): Sent | null {
    const { breaker, terms } = this;
    if (terms.eagerRetries > 0 || (breaker && !breaker.allows(this.process.host.nowUs()))) return null;
    return this.pool.take() ? this.send(outgoing, 1, terms.timeoutUs) : null;
  }

  /** Ends an attempt, given what its effect came to. */
  settle({ outgoing, attempt, key, startUs, stampUs, cutShort, unsent }: Sent, answer: Reply): Reply {
    const late = answer === 'timeout' || answer === 'deadline';
    const reply = unsent ?? (late ? (cutShort ? 'deadline' : 'timeout') : answer);
    this.pools.giveBack(this.pool, this.peer, key);
    this.count(outgoing, attempt, failed(reply));
    const { operation, trace, parent } = outgoing;
    const durationUs = this.process.host.nowUs() - startUs;
    this.spansOf(operation).write(trace, key, parent, stampUs, durationUs, codeOf(reply), attempt, reply);
    return reply;
  }

  private send(outgoing: Outgoing, attempt: number, timeoutUs: number): Sent {
    const { process } = this;
    const key = mix(outgoing.key, attempt);
    const startUs = process.host.nowUs();
    const stampUs = process.stamp(startUs);
    const allowedUs = Math.min(timeoutUs, outgoing.deadlineUs - startUs);
    let unsent = allowedUs > 0 ? unsendable(process, this.peer, key) : 'deadline';
    const found = unsent ? null : this.route?.find(outgoing, key);
    let effect: Effect;
    if (unsent) effect = wait(UNSENT_US);
    else if (typeof found === 'string') {
      unsent = found;
      effect = wait(Math.min(allowedUs, { refused: UNSENT_US, lookup: LOOKUP_US, timeout: allowedUs }[found]));
    } else {
      const request = this.requestOf(outgoing, key, stampUs, startUs + allowedUs + (found ? LINGERING_US : 0));
      effect = call(found ? found.name : choice(key, Purpose.Replica, this.instances), request, allowedUs);
    }
    return { effect, outgoing, attempt, key, startUs, stampUs, cutShort: allowedUs < timeoutUs, unsent };
  }

  private requestOf(outgoing: Outgoing, key: number, signedAtUs: number, deadlineUs: number): Request {
    const { component: from, settings, around } = this.process;
    const { operation, trace, input, field, cost, keepS } = outgoing;
    const flaw = isRevoked(settings, this.peer, input) ? 'credential' : outgoing.flaw;
    return {
      operation,
      from,
      trace,
      key,
      input,
      deadlineUs,
      signedAtUs,
      flaw,
      field,
      streamMs: 0,
      zone: around.zone,
      cost,
      keepS,
    };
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
      const { peer, process } = this;
      writer = process.spans(name, componentOf(process.system, peer).kind === 'queue' ? 'producer' : 'client', peer);
      this.spans.set(name, writer);
    }
    return writer;
  }
}
