import { type Call, type Step, splitEndpoint } from '../../contract/system.js';
import { chance, mix, Purpose } from '../draws.js';
import { type Behaviour, type Host, Signal, until } from '../effects.js';
import { FAILURES, type Failure, failed, type Reply } from '../failures.js';
import { firstAttempt, retry } from '../subsystems/policy.js';
import type { Link } from './link.js';
import type { Links } from './links.js';
import type { Job } from './role.js';

interface PlannedCall {
  spec: Call;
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
  const plan = (spec: Call): PlannedCall => {
    const [peer, operation] = splitEndpoint(spec.call);
    return { spec, link: links.to(peer), operation, place: places++, onMiss: (spec.on_miss ?? []).map(plan) };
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

function* runCall({ spec, link, operation, place, onMiss }: PlannedCall, job: Job): Behaviour<Failure | null> {
  const { trace, input, deadlineUs } = job.request;
  const key = mix(job.span, place);
  if (spec.probability < 1 && !chance(key, Purpose.Branch, spec.probability)) return null;
  const times = spec.times * link.terms.repeats;
  const wrongSource = spec.uses !== undefined && job.wrong?.includes(spec.uses) ? spec.uses : null;
  const flaw = wrongSource ? 'value' : 'none';
  const field = wrongSource ? splitEndpoint(wrongSource)[1] : '';
  for (let i = 0; i < times; i++) {
    const outgoing = { operation, trace, key: mix(key, i), input, deadlineUs, flaw, field, parent: job.span } as const;
    let reply: Reply = yield* firstAttempt(link, outgoing);
    if (failed(reply)) reply = yield* retry(link, outgoing, reply);
    if (reply === 'ok') continue;
    if (reply === 'wrong') job.wrong = [...(job.wrong ?? []), spec.call];
    else if (reply === 'miss') {
      for (const fallback of onMiss) {
        const failure = yield* runCall(fallback, job);
        if (failure && !spec.optional) return failure;
      }
    } else return spec.optional ? null : passedUp(reply);
  }
  return null;
}

/** A caller is told only whether trying again might help. */
function passedUp(failure: Failure): Failure {
  if (failure === 'deadline') return failure;
  const { code, retryable } = FAILURES[failure];
  return retryable || code === 'UNAVAILABLE' || code === 'RESOURCE_EXHAUSTED' ? 'unavailable' : 'internal';
}
