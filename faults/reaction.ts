import type { System } from '../contract/system.js';
import type { Script } from '../simulator/play.js';
import { CallWatch } from './call-watch.js';
import { Hand } from './hand.js';
import type { Injection, InjectionEntry } from './injection.js';
import type { Mechanism, Undo } from './mechanism.js';
import type { Switchboard } from './switchboard.js';

/** A service's standing rule: while its calls to any of some peers are bad, it does what a fault's mechanism does. */
export interface Reaction extends Injection {
  by: string;
  /** What the service's configuration calls it. */
  name: string;
  /** By each peer that it watches: a call that takes longer is bad. */
  slowMs: Record<string, number>;
  /** In a chain: the peer whose trouble is to set it off. The rule itself makes no such difference. */
  watches: string;
}

/** It begins when this share of calls is bad, and ends when less is. */
export const TROUBLED_SHARE = 0.35;
const LEAST_BAD = 2;
/** Either must hold at this many scrapes in a row, which a blip does not. */
const SCRAPES = 2;
/** In containers a scrape takes a moment to come in. */
const READ_AFTER_US = 1_000_000;

/** The script of a rule, which the control has too. It knows nothing of any fault. */
export function* react(
  { system, scrapeEveryUs }: { system: System; scrapeEveryUs: number },
  reaction: Reaction,
  mechanism: Mechanism,
  board: Switchboard,
  journal: InjectionEntry[],
): Script {
  const { component, slowMs, by, params, removalUs, lastsUntilUs = removalUs } = reaction;
  const watches = Object.entries(slowMs).map(([peer, ms]) => new CallWatch(component, peer, ms));
  let reacting: { hand: Hand; undo: Undo } | null = null;
  let inARow = 0;
  for (let untilUs = scrapeEveryUs + READ_AFTER_US; untilUs < lastsUntilUs; untilUs += scrapeEveryUs) {
    const moment = yield { kind: 'sleep', untilUs };
    const counts = watches.map((watch) => watch.look(moment.samples));
    const isTroubled = counts.some(({ calls, bad }) => bad >= Math.max(LEAST_BAD, TROUBLED_SHARE * calls));
    const turning = isTroubled === (reacting === null);
    inARow = turning ? inARow + 1 : 0;
    if (inARow < SCRAPES) continue;
    inARow = 0;
    if (reacting) {
      reacting.hand.nowUs = moment.nowUs;
      yield* reacting.undo();
      reacting = null;
    } else {
      const hand = new Hand(system, reaction, board, journal, moment, by);
      reacting = { hand, undo: yield* mechanism.apply(hand.target, params, 1) };
    }
  }
}

/** When a rule first began to act; undefined if it never did. */
export const trippedUs = ({ by }: Reaction, journal: readonly InjectionEntry[]) =>
  journal.find((entry) => entry.by === by)?.time_us;

export const actedBefore = (timeUs: number, rule: Reaction, journal: readonly InjectionEntry[]) =>
  (trippedUs(rule, journal) ?? timeUs) < timeUs;
