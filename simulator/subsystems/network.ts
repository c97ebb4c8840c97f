import { z } from 'zod';
import { chance, choice, mix, Purpose, uniform } from '../draws.js';
import type { Request } from '../effects.js';
import type { Failure } from '../failures.js';
import type { Process } from '../service/process.js';
import { amount, covers, either, portion, rules, type SettingsOf, scope, share, struckShare } from '../subsystem.js';

/** Linux's least retransmission timeout. It doubles with each further loss. */
const RETRANSMIT_US = 200_000;
const MAX_RETRANSMITS = 6;
const STRAY_FAILURES: Failure[] = ['reset', 'reset', 'reset', 'refused', 'lookup', 'unreadable', 'handshake'];

export const network = {
  settings: {
    ingress: rules(
      z.strictObject({
        from: scope,
        delayMs: amount.default(0),
        lossShare: share.max(0.9).default(0),
        dropShare: share.default(0),
      }),
      'The network into the instance: added delay, packets that must be sent again, and calls that never arrive.',
    ),
    expiredShare: portion('The share of incoming handshakes that present an expired certificate.'),
    lookupFailureShare: portion('The share of outgoing calls whose name lookup fails.'),
    staleAddress: rules(
      z.strictObject({ peer: scope, share }),
      'The share of calls sent to an address where nothing listens.',
    ),
  },
  events: {},
};

/** How much longer than usual a request takes to arrive; Infinity if it never does. */
export function transitUs({ ingress }: SettingsOf<typeof network>, { from, key }: Request): number {
  if (ingress.length === 0) return 0;
  let [delayMs, lossShare, dropShare] = [0, 0, 0];
  for (const rule of ingress) {
    if (!covers(rule.from, from)) continue;
    delayMs += rule.delayMs;
    lossShare = either(lossShare, rule.lossShare);
    dropShare = either(dropShare, rule.dropShare);
  }
  if (chance(key, Purpose.Drop, dropShare)) return Number.POSITIVE_INFINITY;
  const delayUs = Math.round(1000 * delayMs * (0.9 + 0.2 * uniform(key, Purpose.Loss)));
  return delayUs + retransmissionUs(retransmissions(key, lossShare));
}

/** How many times in a row a packet is lost. */
export function retransmissions(key: number, lossShare: number): number {
  let lost = 0;
  while (lossShare > 0 && lost < MAX_RETRANSMITS && chance(mix(key, lost), Purpose.Loss, lossShare)) lost++;
  return lost;
}

export const retransmissionUs = (lost: number) => RETRANSMIT_US * ((1 << lost) - 1);

export function handshakeFails({ expiredShare }: SettingsOf<typeof network>, { key }: Request): boolean {
  return chance(key, Purpose.Handshake, expiredShare);
}

/** Why an attempt cannot even be sent, if it cannot. */
export function unsendable(
  { settings, errorRate }: Process<typeof network>,
  peer: string,
  key: number,
): Failure | null {
  if (chance(key, Purpose.Lookup, settings.lookupFailureShare)) return 'lookup';
  if (chance(key, Purpose.Address, struckShare(settings.staleAddress, 'peer', peer))) return 'refused';
  return chance(key, Purpose.StrayCall, errorRate) ? choice(key, Purpose.Wording, STRAY_FAILURES) : null;
}
