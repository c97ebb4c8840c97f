import { Purpose, uniform } from '../draws.js';
import { type Behaviour, Signal, until, wait } from '../effects.js';
import { FAILURES, type Failure, failed, type Reply } from '../failures.js';
import { covers } from '../settings.js';
import type { Link, Outgoing } from './link.js';

const EAGER_GAP_US = 300;

export function logFailure(link: Link, outgoing: Outgoing, failure: Failure, again: boolean): void {
  const after = failure === 'timeout' ? ` after ${Math.round(link.timeoutMs)} ms` : '';
  const message = `call to ${link.peer} ${outgoing.operation} failed: ${FAILURES[failure].says}${after}`;
  link.process.log(again ? 'warn' : 'error', again ? `${message}; retrying` : message, outgoing.trace, link.peer);
}

/** The first attempt of a call, which under an eager policy is many. */
export function firstAttempt(link: Link, outgoing: Outgoing): Behaviour<Reply> {
  const { eagerRetries } = link.process.settings;
  return eagerRetries && covers(eagerRetries.peer, link.peer)
    ? raceAttempts(link, outgoing, 1 + eagerRetries.count)
    : link.attempt(outgoing, 1);
}

/** Follows a failed first attempt with what the retry policy allows: doubling waits, with jitter, within the deadline. */
export function* retry(link: Link, outgoing: Outgoing, first: Failure): Behaviour<Reply> {
  const { host, spec, settings } = link.process;
  const retries = settings.eagerRetries && covers(settings.eagerRetries.peer, link.peer) ? 0 : spec.client.retries;
  let reply: Reply = first;
  for (let attempt = 1; failed(reply); attempt++) {
    const jitter = 0.5 + uniform(outgoing.key + attempt, Purpose.Backoff);
    const backoffUs = Math.round(1000 * spec.client.backoff_ms * (1 << (attempt - 1)) * jitter);
    const again = attempt <= retries && FAILURES[reply].retryable && host.nowUs() + backoffUs < outgoing.deadlineUs;
    logFailure(link, outgoing, reply, again);
    if (!again) break;
    yield wait(backoffUs);
    reply = yield* link.attempt(outgoing, attempt + 1);
  }
  return reply;
}

interface Race {
  settled: Signal;
  unfinished: number;
  result: Reply;
}

/** The first success wins, and the other attempts run on. */
function* raceAttempts(link: Link, outgoing: Outgoing, attempts: number): Behaviour<Reply> {
  const { host } = link.process;
  const race: Race = { settled: new Signal(), unfinished: attempts, result: 'deadline' };
  for (let attempt = 1; attempt <= attempts; attempt++) host.spawn(runner(link, outgoing, attempt, race));
  yield until(race.settled, Math.max(0, outgoing.deadlineUs - host.nowUs()));
  return race.result;
}

function* runner(link: Link, outgoing: Outgoing, attempt: number, race: Race): Behaviour {
  yield wait((attempt - 1) * EAGER_GAP_US);
  const reply = yield* link.attempt(outgoing, attempt);
  if (race.settled.fired || (--race.unfinished > 0 && failed(reply))) return;
  race.result = reply;
  race.settled.fire();
}
