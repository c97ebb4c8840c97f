import { type Call, type Step, splitEndpoint } from '../../contract/system.js';
import { chance, mix, Purpose } from '../draws.js';
import { type Behaviour, type Host, type Outgoing, Signal, until } from '../effects.js';
import { blemished, FAILURES, type Failure, failed } from '../failures.js';
import { FILL } from '../subsystems/keyed-cache.js';
import { firstAttempt, retry } from '../subsystems/policy.js';
import type { Link } from './link.js';
import type { Links } from './links.js';
import { destinationOf } from './names.js';
import type { Job } from './role.js';

/** Every call has all these keys, in one order, so that one compiled path serves them all. */
interface PlannedCall extends Pick<Call, 'call' | 'probability' | 'times' | 'optional' | 'uses'> {
  link: Link;
  operation: string;
  /** Its place in the plan, which keys its draws. */
  place: number;
  onMiss: PlannedCall[];
}

/** A step is one call, or several in parallel. */
export type CallPlan = PlannedCall[][];

/** Branches end by their own deadlines. This only keeps the wait for them bounded. */
const BRANCH_GRACE_US = 1_000_000;

export function planCalls(steps: Step[], links: Links): CallPlan {
  let places = 0;
  const plan = ({ call, probability, times, optional, uses, on_miss = [] }: Call): PlannedCall => {
    const { peer, operation } = destinationOf(call);
    const link = links.to(peer);
    return { call, probability, times, optional, uses, link, operation, place: places++, onMiss: on_miss.map(plan) };
  };
  return steps.map((step) => ('parallel' in step ? step.parallel.map(plan) : [plan(step)]));
}

/** Runs one step, and gives the failure that it forces on the request, if any. */
export function runStep(step: PlannedCall[], job: Job, host: Host): Behaviour<Failure | null> {
  const only = step[0];
  return only && step.length === 1 ? runCall(only, job) : runParallel(step, job, host);
}

interface Fork {
  joined: Signal;
  unfinished: number;
  failure: Failure | null;
}

function* runParallel(calls: PlannedCall[], job: Job, host: Host): Behaviour<Failure | null> {
  const fork: Fork = { joined: new Signal(), unfinished: calls.length, failure: null };
  for (const call of calls) host.spawn(runBranch(call, job, fork));
  yield until(fork.joined, Math.max(0, job.request.deadlineUs - host.nowUs()) + BRANCH_GRACE_US);
  return fork.joined.fired ? fork.failure : 'deadline';
}

function* runBranch(call: PlannedCall, job: Job, fork: Fork): Behaviour {
  const failure = yield* runCall(call, job);
  fork.failure ??= failure;
  if (--fork.unfinished === 0) fork.joined.fire();
}

function* runCall(planned: PlannedCall, job: Job): Behaviour<Failure | null> {
  const { link } = planned;
  const key = mix(job.span, planned.place);
  if (planned.probability < 1 && !chance(key, Purpose.Branch, planned.probability)) return null;
  if (planned.onMiss.length > 0 && chance(job.request.input, Purpose.Bypass, link.terms.bypassShare))
    return yield* runFallbacks(planned, job, null);
  const times = planned.times * link.terms.repeats;
  const field = wrongField(planned, job);
  for (let i = 0; i < times; i++) {
    const outgoing = outgoingOf(planned, job, mix(key, i), field);
    const sent = link.sendAtOnce(outgoing);
    let reply = sent ? link.settle(sent, yield sent.effect) : yield* firstAttempt(link, outgoing);
    if (failed(reply)) reply = yield* retry(link, outgoing, reply);
    if (reply === 'ok') continue;
    if (reply === 'wrong') job.wrong = [...(job.wrong ?? []), planned.call];
    else if (reply === 'miss') {
      const failure = yield* runFallbacks(planned, job, outgoing);
      if (failure) return failure;
    } else if (blemished(reply)) job.blemish = reply;
    else if (!planned.optional) return passedUp(reply);
    else {
      if (link.process.system.platform?.objectives.complete) job.blemish = 'degraded';
      return null;
    }
  }
  return null;
}

/** On a platform, the entry that was `missed` is stored only if it could be fetched, and a failure to store it is let pass. */
function* runFallbacks(
  { onMiss, optional, link }: PlannedCall,
  job: Job,
  missed: Outgoing | null,
): Behaviour<Failure | null> {
  const { platform } = link.process.system;
  let fetched = true;
  for (const fallback of onMiss) {
    const failure = yield* runCall(fallback, job);
    if (failure && !optional) return failure;
    fetched &&= !failure;
  }
  if (!fetched && platform?.objectives.complete) job.blemish = 'degraded';
  if (fetched && platform && missed) yield* link.attempt({ ...missed, operation: FILL, key: mix(missed.key, -1) }, 1);
  return null;
}

/** The field in which a call passes on an earlier call's wrong value, or nothing. */
function wrongField({ uses }: PlannedCall, { wrong }: Job): string {
  return uses !== undefined && wrong?.includes(uses) ? splitEndpoint(uses)[1] : '';
}

function outgoingOf({ operation, link }: PlannedCall, { request, span }: Job, key: number, field: string): Outgoing {
  const { trace, input, deadlineUs, cost } = request;
  return {
    operation,
    trace,
    key,
    input,
    deadlineUs,
    flaw: field === '' ? 'none' : 'value',
    field,
    cost,
    keepS: link.terms.keepS,
    parent: span,
  };
}

/** A caller is told only whether trying again might help. */
function passedUp(failure: Failure): Failure {
  if (failure === 'deadline') return failure;
  const { code, retryable } = FAILURES[failure];
  return retryable || code === 'UNAVAILABLE' || code === 'RESOURCE_EXHAUSTED' ? 'unavailable' : 'internal';
}
