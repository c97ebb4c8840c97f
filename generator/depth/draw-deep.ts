import type { Difficulty } from '../../contract/label.js';
import { related } from '../../contract/relations.js';
import type { Candidate } from '../../faults/eligibility.js';
import type { Injection } from '../../faults/injection.js';
import type { Mechanism } from '../../faults/mechanism.js';
import { journeyPerS } from '../../faults/traffic.js';
import { Dice } from '../dice.js';
import { drawInjection } from '../scenarios/draw-injection.js';
import { drawBlindSpots, type Order, uneventful } from '../scenarios/draw-scenario.js';
import { onPlatform } from '../scenarios/on-platform.js';
import type { Scenario, Timeline } from '../scenarios/scenario.js';
import { type Range, STRUCTURE } from '../scenarios/structure.js';
import { alertedFrame, drawOnsetUs } from '../scenarios/timeline.js';
import { whyNotDrawn } from '../systems/sites.js';
import { drawBystanders } from './bystanders.js';
import { type Chain, drawChain, endOf, newlyHurt, UNHURT } from './chain.js';
import { dosedForSurge, SURGE, unevenly } from './pacing.js';
import { burnOf, Rehearsals } from './rehearsal.js';
import type { Drawing } from './rules.js';
import { standingRules } from './standing-rules.js';

interface Depths {
  /** The most rules between the cause and the users. */
  rules: number;
  bystanders: Range;
  dormantChance: number;
}

/** What each difficulty means with depth. It is fixed here, before any agent runs. */
const DEPTHS: Record<Difficulty, Depths> = {
  easy: { rules: 0, bystanders: [2, 3], dormantChance: 0 },
  medium: { rules: 1, bystanders: [3, 4], dormantChance: 0.5 },
  hard: { rules: 2, bystanders: [3, 5], dormantChance: 0.8 },
};

const LEAST_BYSTANDERS = 2;
const TRIALS_A_RULE = 3;
/** About the time from one link's trouble to the next one's. */
const LINK_US = 45e6;
const LEAD_US = [150e6, 330e6] as const;
const TOGETHER_CHANCE = 0.4;
/** Of the other bystanders, these may begin much earlier, so that no baseline is flat. */
const EARLY_CHANCE = 0.3;
const LURE_CHANCE = 0.7;
const TOGETHER_US = 15e6;
const SURGE_CHANCE = 0.25;

/** Only the faults that have `mechanisms` stand by or react. Null if the chain that was found is shorter than the difficulty asks, and than `enoughRules`, or if it leaves no room for bystanders. */
export function drawDeep(
  order: Order,
  mechanisms: ReadonlyMap<string, Mechanism>,
  enoughRules: number,
): Scenario | null {
  const { key, run, candidates, difficulty, subject } = order;
  const [structure, depths, dice] = [STRUCTURE[difficulty], DEPTHS[difficulty], new Dice(key, 'depth')];
  const drawing = {
    rehearsals: new Rehearsals(run, mechanisms),
    candidates: candidates.filter(({ fault }) => mechanisms.has(fault.id)),
    dice,
  };
  const frame = alertedFrame(order.frame);
  const timeline = timelineFor(frame, depths.rules, dice);
  const inject = (candidate: Candidate, own: Timeline) => {
    const drawn = drawInjection(run, candidate, structure, own, dice);
    return structure.anyOnset ? unevenly(drawn, candidate.fault, run.system, dice) : drawn;
  };
  const cause = typeof subject === 'string' ? null : subject;
  const chain =
    cause &&
    drawChain(inject(cause, timeline), { wanted: depths.rules, trials: TRIALS_A_RULE * depths.rules }, drawing);
  const journey = chain
    ? alertedJourney(chain, drawing)
    : likelyJourney((candidate) => inject(candidate, timeline), drawing);
  if (!journey || (chain && chain.rules.length < Math.min(enoughRules, depths.rules))) return null;

  // Were the others to gather round the cause, it would be the middle one.
  const gatheringUs = timeline.onsetUs + dice.between(-TOGETHER_US, TOGETHER_US);
  const onsetOfOther = () => {
    if (dice.chance(TOGETHER_CHANCE))
      return 1000 * Math.round((gatheringUs + dice.between(-TOGETHER_US, TOGETHER_US)) / 1000);
    if (dice.chance(EARLY_CHANCE)) return drawOnsetUs({ ...timeline, earliestOnsetUs: 0 }, dice);
    return timelineFor(frame, depths.rules, dice).onsetUs;
  };
  const standers = drawBystanders(
    {
      journey,
      chain,
      // Otherwise their number would tell whether there is a cause.
      wanted: dice.integer(...depths.bystanders) + Number(!cause),
      oneReacts: depths.rules > 0,
      place: (candidate) => inject(candidate, { ...timeline, onsetUs: onsetOfOther() }),
    },
    drawing,
  );
  if (enoughRules > 0 && standers.bystanders.length < LEAST_BYSTANDERS) return null;
  const waitsForLoad =
    cause?.fault.dormant === 'load' && chain?.rules.length === 0 && dice.chance(depths.dormantChance);
  const fromUs = Math.round(timeline.onsetUs + dice.between(0.3, 0.5) * (timeline.reportedUs - timeline.onsetUs));
  const surges =
    waitsForLoad || dice.chance(SURGE_CHANCE) ? [{ fromUs, toUs: timeline.windowEndUs, factor: SURGE }] : [];
  const head = chain && (waitsForLoad ? dosedForSurge(chain.head) : chain.head);
  const chains = [...(chain ? [chain] : []), ...standers.chains];
  const depth = {
    chain: chain?.rules.map(({ by }) => by) ?? [],
    rules: standingRules(chains, [...chains.flatMap(({ effects }) => effects), standers.effects], drawing),
    bystanders: standers.bystanders,
    troubled: [...run.journeys.keys()].filter((name) => standers.effects && burnOf(standers.effects, name) >= UNHURT),
  };
  const lures = chains.flatMap((each) => {
    const [last, ...others] = luresFor(
      each,
      each === chain && waitsForLoad ? fromUs : each.head.onsetUs,
      drawing,
    ).reverse();
    return [
      last && (each === chain || dice.chance(0.5)) ? last : [],
      others.filter(() => dice.chance(LURE_CHANCE)),
    ].flat();
  });
  return onPlatform(
    {
      ...uneventful(order, timeline),
      blindSpots: drawBlindSpots(order, timeline, dice),
      injection: head,
      workload: { shape: order.workload, surges, crawls: [] },
    },
    {
      run,
      candidates,
      cause,
      nearOnset: Math.min(1, dice.integer(...structure.changesNearOnset)),
      inject,
      cast: { journey, depth, lures, dormantChance: depths.dormantChance },
    },
    dice,
  );
}

/** Trouble needs time to travel along a chain, and the calm after a remedy does too. */
function timelineFor(usual: Order['frame'], rules: number, dice: Dice): Timeline {
  const { windowStartUs, reportedUs, settledUs, endUs } = usual;
  const travelUs = rules * LINK_US;
  const leadUs = Math.min(dice.between(...LEAD_US) + travelUs, 0.7 * (reportedUs - windowStartUs));
  const onsetUs = reportedUs - 1000 * Math.round(leadUs / 1000);
  return { ...usual, onsetUs, settledUs: settledUs + 1.5 * travelUs, endUs: endUs + 1.5 * travelUs };
}

/** The busiest of the journeys that only the whole chain hurts. */
function alertedJourney(chain: Chain, { rehearsals: { run } }: Drawing): string | undefined {
  const perS = (journey: string) => journeyPerS(run.system, journey);
  return chain.rules.length === 0 ? chain.head.journey : newlyHurt(chain).sort((a, b) => perS(b) - perS(a))[0];
}

/** The journey that some fault would hurt. Faults favour busy ones, so a quiet one would tell that there is no cause. */
function likelyJourney(place: (like: Candidate) => Injection, { candidates, rehearsals, dice }: Drawing) {
  const like = dice.shuffled(candidates).find(({ fault, component }) => !whyNotDrawn(rehearsals.run, fault, component));
  return like && place(like).journey;
}

/** Asks for an innocent change just before the trouble comes: at each service that reacts, and where the chain ends or at a caller. */
function luresFor(chain: Chain, fromUs: number, { rehearsals: { run }, dice }: Drawing) {
  const end = endOf(chain);
  const before = (links: number) => fromUs + 0.8 * links * LINK_US - dice.between(3e6, 20e6);
  return [
    ...chain.rules.map(({ component }, place) => ({ near: [component], timeUs: before(place + 1) })),
    { near: [end, ...dice.shuffled(related(run.scene.topology, end, 'caller'))], timeUs: before(chain.rules.length) },
  ];
}
