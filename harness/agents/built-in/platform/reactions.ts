import type { LiveAction } from '../../../../contract/live/actions.js';
import * as effects from './effects.js';
import { on } from './lead.js';
import type { Sign, Signs } from './signs.js';
import { type Watch, watchesIn } from './watches.js';

interface Behaviour {
  /** The fault that it looks like. */
  like: string;
  effect: effects.Effect;
  /** Mends what stays once it has stopped. */
  aftermath?(one: Sign, signs: Signs): LiveAction[];
}

const BEHAVIOURS = new Map<string, Behaviour>([
  ['fresh-connections', { like: 'connection-churn', effect: effects.churnsConnections }],
  ['widen-pools', { like: 'connection-hog', effect: effects.hogsConnections }],
  ['read-through', { like: 'load-shifting-flag', effect: effects.bypassesCache }],
  ['split-batches', { like: 'n-plus-one', effect: effects.loopsCalls }],
  ['strong-reads', { like: 'reads-on-primary', effect: effects.readsPrimary }],
  ['rediscover-peers', { like: 'resolver-flood', effect: effects.floodsResolver }],
  ['hedge-requests', { like: 'retry-storm', effect: effects.stormsRetries }],
  ['fail-fast', { like: 'timeout-too-low', effect: effects.givesUpEarly }],
  ['verbose-diagnostics', { like: 'log-flood', effect: effects.floodsLog, aftermath: (one) => [on(one, 'restart')] }],
  [
    'refresh-early',
    {
      like: 'shortened-expiry',
      effect: effects.expiresEarly,
      aftermath: (one, signs) => signs.callees(one, 'cache').map((cache) => on(cache, 'warm-cache', 40)),
    },
  ],
]);

/** A standing rule that seems to be acting, with one of the peers that may have set it off. */
export interface Reaction extends Watch {
  like: string;
  felt: string[];
  aftermath: LiveAction[];
}

export function reactionsIn(signs: Signs): Reaction[] {
  return watchesIn(signs.evidence.objects).flatMap((rule) => {
    const one = signs.all.find(({ name }) => name === rule.entity);
    const behaviour = BEHAVIOURS.get(rule.behaviour);
    if (!one || !behaviour) return [];
    const felt = behaviour.effect(one, signs);
    const aftermath = behaviour.aftermath?.(one, signs) ?? [];
    return felt.length > 0 ? { ...rule, like: behaviour.like, felt, aftermath } : [];
  });
}
