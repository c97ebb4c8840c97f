import { ramp, type Suspect } from '../suspect.js';
import { backlogBefore, down, restarting } from './processes.js';
import type { Readings } from './reading.js';

const LOOKUP = /getaddrinfo|ENOTFOUND|no such host|resolve/i;
const REFUSED = /ECONNREFUSED|connection refused/i;
const CERTIFICATE = /certificate|handshake/i;
const CREDENTIAL = /authenticat|credential|unauthori[sz]ed|denied/i;
const TOKEN = /token/i;
const QUOTA = /too many requests|rate limit|quota/i;
const TIMEOUT = /timed out|deadline/i;

const alive = (one: Suspect) => 1 - Math.max(down(one), restarting(one));
const steadilyLate = ({ name, findings }: Suspect) => ramp(findings.persistence[name] ?? 0.7, 0.55, 0.85);

const isService = ({ kind }: Suspect) => kind === 'service' || kind === 'gateway';

function lateLink(one: Suspect): number {
  const { name, callers, slowdown, findings } = one;
  const guess = name in findings.persistence ? Math.max(0, ...callers.map((caller) => caller.slowdown - slowdown)) : 0;
  // An untraced callee's own metrics tell whether the time went inside it or on the way.
  const unseen = one.share(({ callee, ending, traced }) => callee === name && ending === 'slow-inside' && !traced);
  return (
    one.share(({ callee, ending }) => callee === name && ending === 'slow-link', guess) + 0.8 * unseen * (1 - slowdown)
  );
}

/** The share of bad requests that ended in one of its calls to these callees, with this code. */
function failedWith(one: Suspect, code: RegExp, callees: Suspect[]): number {
  return one.share(
    (trail) =>
      trail.caller === one.name && code.test(trail.code ?? '') && callees.some(({ name }) => name === trail.callee),
  );
}

function refusedAsStranger(one: Suspect, callees: Suspect[]): number {
  return Math.max(
    one.accuses(CREDENTIAL, callees),
    one.isAccused(CREDENTIAL, callees),
    failedWith(one, /UNAUTHENTICATED|PERMISSION_DENIED/, callees),
  );
}

/** Its calls to a callee that is up fail at once. Without its logs, nothing says why. */
const turnedAway = (one: Suspect) =>
  Math.max(one.made('turned-away'), backlogBefore(one) * one.callsFailing) * Math.min(1, ...one.callees.map(alive));

export const CONNECTIONS: Readings = {
  'network-delay': {
    shows: 'answers as fast as ever, but every call to it loses time on the way',
    fit: (one) => lateLink(one) * (0.4 + 0.6 * steadilyLate(one)),
  },
  'packet-loss': {
    shows: 'answers as fast as ever, but some calls to it lose time on the way',
    fit: (one) => lateLink(one) * (1 - 0.6 * steadilyLate(one)),
  },
  'network-partition': {
    shows: 'is healthy, but calls to it time out without arriving',
    words: TIMEOUT,
    fit: (one) => {
      const unreached = one.isAccused(TIMEOUT) * (1 - one.slowdown) * (1 - one.accuses(/failed/i));
      // Calls that arrive late show that the link is bad, not cut.
      const cut = 1 - ramp(one.received('slow-link'), 0.05, 0.3) * 0.7;
      return alive(one) * cut * Math.max(one.received('unanswered') * (1 - 0.5 * one.slowdown), 0.6 * unreached);
    },
  },
  'dns-failure': {
    shows: 'cannot look up the names of its callees',
    words: LOOKUP,
    fit: (one) => Math.max(one.accuses(LOOKUP), 0.4 * turnedAway(one)),
  },
  'wrong-address': {
    follows: 'config',
    shows: 'has its connections refused although the callee is up',
    words: REFUSED,
    fit: (one) => {
      const healthy = one.callees.filter((callee) => alive(callee) > 0.9);
      return Math.max(one.accuses(REFUSED, healthy), 0.6 * turnedAway(one)) * one.changed('config');
    },
  },
  'expired-certificate': {
    shows: 'fails the handshakes of its callers',
    words: CERTIFICATE,
    fit: (one) =>
      Math.max(
        one.isAccused(CERTIFICATE),
        one.says(CERTIFICATE) * one.received('turned-away'),
        0.45 * one.received('turned-away') * alive(one),
      ),
  },
  'revoked-credential': {
    shows: 'is no longer let in by a database or a provider',
    words: CREDENTIAL,
    fit: (one) =>
      refusedAsStranger(
        one,
        one.callees.filter((callee) => !isService(callee)),
      ),
  },
  'clock-skew': {
    shows: 'sends tokens that the services it calls do not accept',
    words: TOKEN,
    fit: (one) => Math.max(one.isAccused(TOKEN, one.callees), refusedAsStranger(one, one.callees.filter(isService))),
  },
  'provider-rate-limit': {
    shows: 'refuses calls above a quota',
    words: QUOTA,
    fit: (one) =>
      Math.max(
        one.isAccused(QUOTA),
        one.share(({ callee, code }) => callee === one.name && code === 'RESOURCE_EXHAUSTED'),
      ),
  },
};
