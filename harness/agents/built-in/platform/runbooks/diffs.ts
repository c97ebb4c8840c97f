import { OWN_CODE, settingIn } from '../../../../../contract/live/settable.js';
import * as effects from '../effects.js';
import { feltAt, lead, on, type Runbook, setting } from '../lead.js';
import type { Sign, Signs } from '../signs.js';

interface Setting {
  from: string;
  to: string;
}

type Suspicion = [
  key: RegExp,
  fault: string,
  bearsOut: (setting: Setting, one: Sign, signs: Signs) => boolean,
  effect?: effects.Effect,
];

const isSkewed = (one: Sign) => {
  const rates = one.instances.filter((pod) => pod.now('ready') > 0.9).map((pod) => pod.now('requests_per_s'));
  return Math.min(...rates) < 0.15 * Math.max(...rates);
};

/** A new value that is plainly too tight, or whose effect shows. */
const SUSPICIONS: Suspicion[] = [
  [/max_replicas/, 'blocked-scale-up', ({ to }, one) => Number(to) < one.now('pods_wanted')],
  [/^cache\./, 'shortened-expiry', ({ to }) => Number(to) < 120, effects.expiresEarly],
  [/pool_size/, 'pool-too-small', ({ from, to }) => Number(to) < Number(from) / 2],
  [/client.timeout_ms/, 'timeout-too-low', ({ from, to }) => Number(to) < Number(from) / 2],
  [/^consumer\./, 'rebalance-storm', ({ to }) => Number(to) < 5000],
  [/^probe\./, 'tight-probe', ({ to }) => Number(to) < 50],
  [/^termination\./, 'undrained-rollout', ({ to }) => Number(to) === 0],
  [/^db\.pool/, 'connection-hog', ({ to }) => Number(to) > 8, effects.hogsConnections],
  [/^log\.(level|request)/, 'log-flood', () => true, effects.floodsLog],
  [/^dns\./, 'resolver-flood', () => true, effects.floodsResolver],
  [/retry_policy/, 'retry-storm', () => true, effects.stormsRetries],
  [/^secrets\./, 'half-rotated-secret', (_, one, signs) => signs.failed(one, null, 'UNAUTHENTICATED') > 0],
  [/endpoints/, 'wrong-address', (_, one, signs) => signs.failed(one, null, 'UNAVAILABLE') > 3],
  [/selector/, 'wrong-selector', (_, one, signs) => signs.failed(null, one, 'UNIMPLEMENTED') > 0],
  [/topology_keys|traffic_distribution/, 'zone-pinning', (_, one) => isSkewed(one)],
  [
    /allowed_peers/,
    'network-policy',
    ({ to }, one, signs) => signs.callees(one).some(({ name }) => !to.split(',').includes(name)),
  ],
];

/** Settings that were changed lately. Only the one key is set back. */
export const diffs: Runbook = function* (signs) {
  for (const one of signs.ofKind(...OWN_CODE)) {
    for (const change of signs.changesOf(one, 'config', 'policy', 'scale')) {
      for (const { key, from, to } of (change.diff ?? []).flatMap((entry) => settingIn(entry) ?? [])) {
        const [, fault, , effect] =
          SUSPICIONS.find(([keys, , bearsOut]) => keys.test(key) && bearsOut({ from, to }, one, signs)) ?? [];
        const warming =
          fault === 'shortened-expiry' ? signs.callees(one, 'cache').map((cache) => on(cache, 'warm-cache', 80)) : [];
        if (!fault) continue;
        const found = lead(one, fault, 0.85 + 0.1 * signs.timing(change), setting(one, key, from), ...warming);
        yield* feltAt(effect?.(one, signs) ?? found.felt, { ...found, change });
      }
    }
  }
};
