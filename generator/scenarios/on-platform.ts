import { runsOwnCode } from '../../contract/layout.js';
import { HORIZON_S } from '../../contract/live/clock.js';
import { componentOf } from '../../contract/system.js';
import { type Candidate, candidateOf } from '../../faults/eligibility.js';
import { type Injection, landingOf } from '../../faults/injection.js';
import { needsUndo, remedyOf } from '../../faults/remedy.js';
import { flowsOf } from '../../faults/traffic.js';
import { victimsOf } from '../../faults/victims.js';
import type { Dice } from '../dice.js';
import type { HealthyRun } from '../systems/healthy-run.js';
import { whyNotDrawn } from '../systems/sites.js';
import { ALERT_WINDOW_US } from '../verification/objectives.js';
import { drawHistory } from './history.js';
import type { HistoryPlan, Suspect } from './place-changes.js';
import type { Decoy, Depth, Scenario, Timeline } from './scenario.js';
import { drawOnsetUs } from './timeline.js';

/** The cause and those that are not there. All have their standing conditions and changes, which so name none of them. */
const SUSPECTS = 6;
const LEAST_ABSENT = 2;
/** A blip spoils this many times the requests that the alert's window can afford: enough to fire it, not to breach. */
const BLIP_BUDGETS = 1.7;

export interface PlatformOrder {
  run: HealthyRun;
  candidates: readonly Candidate[];
  cause: Candidate | null;
  nearOnset: number;
  /** Places and doses a cause. */
  inject(cause: Candidate, timeline: Timeline): Injection;
  /** With depth: what else is really there. */
  cast?: Cast;
}

export interface Cast extends Pick<HistoryPlan, 'dormantChance' | 'lures'> {
  journey: string;
  depth: Depth;
}

/** Adds what a case on a platform has: changes that take effect, standing conditions, an alert and a remedy. */
export function onPlatform(bare: Scenario, order: PlatformOrder, dice: Dice): Scenario {
  const { timeline, injection } = bare;
  const { run, cause, cast, candidates } = order;
  const absent = drawAbsent(bare, order, dice);
  const present = (cast?.depth.bystanders ?? []).map((drawn) => ({ like: candidateOf(candidates, drawn), drawn }));
  const others = [...present, ...absent].map(({ drawn }) => drawn);
  const journey = cast?.journey ?? (injection ?? others[0])?.journey ?? dice.pick([...run.journeys.keys()]);
  const rules = cast?.depth.rules ?? [];
  const { changes, carriers } = drawHistory(
    { ...order, ...cast, system: run.system, timeline, present, absent, rules },
    dice,
  );
  // With no fault the blip is what fires the alert. With one it comes as often, at any time.
  const lastUs = Math.max(timeline.windowStartUs, timeline.reportedUs - 0.9 * ALERT_WINDOW_US);
  const blipUs = dice.between(injection ? timeline.windowStartUs : lastUs, timeline.reportedUs - 0.2 * ALERT_WINDOW_US);
  // In a very short window it would by itself miss the objective, before the onset or after, and lose the scenario.
  const fits = !injection || timeline.reportedUs - timeline.windowStartUs > 2 * BLIP_BUDGETS * ALERT_WINDOW_US;
  const lastsUntilUs = Math.max(timeline.endUs, timeline.reportedUs + 1e6 * HORIZON_S);
  // Were the decoys to end at the report, waiting would tell them from the cause.
  const goingOn = <Spell extends { toUs: number }>(spell: Spell) =>
    spell.toUs < timeline.windowEndUs ? spell : { ...spell, toUs: lastsUntilUs };
  const { surges, crawls } = bare.workload;
  const lasting = <Fault extends Injection>(each: Fault) => ({ ...each, lastsUntilUs });
  const carried = (like: Candidate) => ({
    change: carriers.get(like)?.change,
    key: carriers.get(like)?.key ?? remedyOf(like.fault).find((step) => step.do === 'set' && step.at === 'target')?.key,
    mortal: like.fault.carrier === 'process',
  });
  const remedy = cause ? remedyOf(cause.fault) : [];
  return {
    ...bare,
    workload: { ...bare.workload, surges: surges.map(goingOn), crawls: crawls.map(goingOn) },
    changes,
    decoys: [...bare.decoys.map(goingOn), ...(fits ? blip(run, journey, Math.round(blipUs), dice) : [])],
    alert: { journey },
    standing: [...others, ...(injection ? [injection] : []), ...chainedIn(cast)].map(lasting),
    injection: injection &&
      cause && {
        ...injection,
        victims: victimsOf(run.system, cause.fault, cause.component).map(({ name }) => name),
        ...carried(cause),
        remedy,
        ...(!needsUndo(remedy) && { lastsUntilUs }),
      },
    ...(cast && {
      depth: {
        ...cast.depth,
        rules: rules.map(lasting),
        bystanders: present.map(({ like, drawn }) => lasting({ ...drawn, ...carried(like) })),
      },
    }),
  };
}

/** The rules that some fault is to set off. Only theirs have standing conditions. */
function chainedIn(cast: Cast | undefined): Injection[] {
  if (!cast) return [];
  const { chain, bystanders, rules } = cast.depth;
  const chained = [...chain, ...bystanders.flatMap((bystander) => bystander.chain)];
  return rules.filter(({ by }) => chained.includes(by));
}

/** Causes that are not there. The fault is drawn before its target, as a true cause's is. */
function drawAbsent({ timeline, injection }: Scenario, order: PlatformOrder, dice: Dice): Suspect[] {
  const { run, cast } = order;
  const there = [...(injection ? [injection] : []), ...(cast?.depth.bystanders ?? [])];
  const faults = new Set(
    order.candidates.map(({ fault }) => fault).filter(({ id }) => !there.some(({ fault }) => fault === id)),
  );
  const struck = new Set([...there, ...chainedIn(cast)].map(landingOf));
  const absent: Suspect[] = [];
  for (const fault of dice.shuffled([...faults])) {
    if (absent.length >= Math.max(LEAST_ABSENT, SUSPECTS - there.length)) break;
    const targets = dice.shuffled(order.candidates.filter((each) => each.fault === fault));
    const like = targets.find(({ component }) => !whyNotDrawn(run, fault, component));
    const drawn = like && order.inject(like, { ...timeline, onsetUs: drawOnsetUs(timeline, dice) });
    // Two tight conditions on one component would be harmless no longer.
    if (!drawn || struck.has(landingOf(drawn))) continue;
    struck.add(landingOf(drawn));
    absent.push({ like, drawn });
  }
  return absent;
}

function blip({ system, journeys }: HealthyRun, journey: string, fromUs: number, dice: Dice): Decoy[] {
  const objective = journeys.get(journey)?.objective;
  const certain = flowsOf(system).filter(
    (flow) =>
      flow.journey === journey &&
      flow.requiredVisits >= 1 &&
      !flow.queue &&
      runsOwnCode(componentOf(system, flow.to).kind),
  );
  if (!objective || certain.length === 0) return [];
  const toUs = fromUs + Math.round(BLIP_BUDGETS * (1 - objective.target) * ALERT_WINDOW_US);
  const { to: component, operation } = dice.pick(certain);
  return [
    {
      kind: 'slowdown',
      component,
      fromUs,
      toUs,
      settings: { extraWork: { operation, waitMs: 1.2 * objective.latency_ms } },
    },
  ];
}
