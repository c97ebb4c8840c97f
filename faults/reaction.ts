import type { System } from '../contract/system.js';
import type { Script } from '../simulator/play.js';
import { type CallCount, CallWatch } from './call-watch.js';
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

const isBad = ({ calls, bad }: CallCount) => bad >= Math.max(LEAST_BAD, TROUBLED_SHARE * calls);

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
    const troubled = watches.filter((watch) => isBad(watch.look(moment.samples))).map(({ peer }) => peer);
    const turning = reacting ? troubled.length === 0 : troubled.length > 0;
    inARow = turning ? inARow + 1 : 0;
    if (inARow < SCRAPES) continue;
    inARow = 0;
    if (reacting) {
      reacting.hand.nowUs = moment.nowUs;
      yield* reacting.undo();
      reacting = null;
    } else {
      const hand = new Hand(system, { ...reaction, troubled }, board, journal, moment, by);
      reacting = { hand, undo: yield* mechanism.apply(hand.target, params, 1) };
    }
  }
}

/** The entry with which a rule first began to act; undefined if it never did. */
export const tripOf = ({ by }: Reaction, journal: readonly InjectionEntry[]) =>
  journal.find((entry) => entry.by === by);

export const trippedUs = (rule: Reaction, journal: readonly InjectionEntry[]) => tripOf(rule, journal)?.time_us;

export const actedBefore = (timeUs: number, rule: Reaction, journal: readonly InjectionEntry[]) =>
  (trippedUs(rule, journal) ?? timeUs) < timeUs;
