import { ramp, type Suspect } from '../suspect.js';
import { backlogBefore } from './processes.js';
import type { Readings } from './reading.js';

const THROWN = /unhandled|exception|\wError\b/;
const UNDECODABLE = /decode|parse|unmarshal|deseriali/i;
const INVALID = /validation|invalid/i;
const NO_CONNECTION = /pool/i;

const involved = (one: Suspect) => Math.max(ramp(one.onPath, 0, 0.5), backlogBefore(one));

/** Requests stop inside it because they wait for an outgoing connection. */
function starved(one: Suspect): number {
  const stuck = Math.max(
    one.slowInside + one.received('failed-inside'),
    one.accuses(NO_CONNECTION),
    backlogBefore(one),
  );
  const calleesSlow = Math.max(0, ...one.callees.map(({ slowdown }) => slowdown));
  const heldByCallee = Math.max(calleesSlow, one.accuses(/timed out/i));
  return Math.min(1, stuck) * ramp(one.vitals.rise('pool_waiting'), 0.02, 0.2) * (1 - 0.7 * heldByCallee);
}

const holdingMore = ({ vitals }: Suspect) => ramp(vitals.rise('pool_in_use'), 1, 2.5);

/** A caller's complaint of a timeout that a healthy call to that callee would often exceed. */
function impatient(one: Suspect): number {
  return one.loudness(({ component, peer, example }) => {
    const waitedMs = Number(/(\d+) ms/.exec(example)?.[1]);
    const callee = one.callees.find(({ name }) => name === peer);
    return component === one.name && waitedMs < 1.2 * (callee?.vitals.before('latency_p99_ms') ?? 0);
  }, /timed out/i);
}

/** Its answer went to a caller whose later call was rejected as invalid. */
function passedOn(one: Suspect): number {
  const traced = one.share(
    ({ ending, answeredEarlier }) => ending === 'failed-inside' && answeredEarlier.includes(one.name),
  );
  const callers = one.callers.map((caller) =>
    caller.isAccused(
      INVALID,
      caller.callees.filter((callee) => callee !== one),
    ),
  );
  const rejected = Math.max(0, ...callers);
  return Math.max(rejected * (0.6 + 0.4 * traced), 0.5 * traced);
}

export const CHANGES: Readings = {
  'connection-leak': {
    shows: 'holds ever more connections to an idle database, and calls wait for one',
    metric: 'pool_in_use',
    fit: (one) => starved(one) * (0.2 + 0.7 * holdingMore(one)),
  },
  'pool-too-small': {
    follows: 'config',
    shows: 'makes calls wait for a connection although it holds few and its callees are fast',
    metric: 'pool_waiting',
    fit: (one) => starved(one) * (1 - 0.5 * holdingMore(one)) * one.changed('config'),
  },
  'timeout-too-low': {
    follows: 'config',
    shows: 'gives up on calls sooner than a healthy call takes',
    metric: 'outbound_errors_per_s',
    words: /timed out/i,
    fit: (one) => Math.max(ramp(one.made('gave-up-early'), 0, 0.4), impatient(one)) * one.changed('config'),
  },
  'retry-storm': {
    follows: 'config',
    shows: 'sends many attempts for each call',
    metric: 'retries_per_s',
    fit: (one) =>
      involved(one) *
      ramp(one.vitals.during('retries_per_s') / Math.max(0.1, one.vitals.during('requests_per_s')), 0.7, 2) *
      ramp(one.vitals.growthPerRequest('outbound_per_s'), 1.2, 2) *
      one.changed('config'),
  },
  'n-plus-one': {
    follows: 'deploy',
    shows: 'makes many more calls for each request, and they are not retries',
    metric: 'outbound_per_s',
    fit: (one) => {
      const retried = one.vitals.rise('retries_per_s') / Math.max(0.1, one.vitals.rise('outbound_per_s'));
      const busier =
        involved(one) * ramp(one.vitals.growthPerRequest('outbound_per_s'), 1.4, 2.5) * ramp(retried, 0.5, 0.2);
      return Math.max(one.received('many-calls'), busier) * (0.3 + 0.8 * one.changed('deploy'));
    },
  },
  'input-exception': {
    follows: 'deploy',
    shows: 'fails requests by itself since a release',
    metric: 'errors_per_s',
    words: THROWN,
    fit: (one) => {
      const failing = one.share(
        ({ callee, ending, code }) => callee === one.name && ending === 'failed-inside' && code !== 'UNAVAILABLE',
      );
      return (
        Math.max(one.says(THROWN), 0.7 * failing * (1 - one.says(INVALID)) * (1 - one.accuses(/failed/i))) *
        one.changed('deploy')
      );
    },
  },
  'schema-mismatch': {
    follows: 'deploy',
    shows: 'sees no error since its release, but its callers cannot read its answers',
    words: UNDECODABLE,
    fit: (one) =>
      Math.max(one.isAccused(UNDECODABLE), one.received('answer-refused')) * (0.3 + 0.7 * one.changed('deploy')),
  },
  'wrong-result': {
    follows: 'deploy',
    shows: 'was released, and what its caller passes on is now rejected further along',
    words: INVALID,
    fit: (one) => passedOn(one) * one.changed('deploy'),
  },
};
