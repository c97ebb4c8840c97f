import { changeOf, type Fault } from '../../contract/fault.js';
import type { System } from '../../contract/system.js';
import { rollsPods } from '../../contract/telemetry.js';
import { type Candidate, candidateOf } from '../../faults/eligibility.js';
import type { Injection } from '../../faults/injection.js';
import type { Dice } from '../dice.js';
import type { Timeline } from './scenario.js';

const OTHER_FLURRIES = 2;
const FLURRY_US = 20_000_000;
const ROLLOUT_US = 60_000_000;
const DORMANT_S = [150, 600] as const;

/** A fault other than the cause, placed and timed as the cause is. */
export interface Suspect {
  like: Candidate;
  drawn: Injection;
}

export interface HistoryPlan {
  system: System;
  timeline: Timeline;
  /** Harmless changes are drawn from the causes that a change can bring, so that they fall where harmful ones do. */
  candidates: readonly Candidate[];
  nearOnset: number;
  cause: Candidate | null;
  /** The bystanders. */
  present: readonly Suspect[];
  absent: readonly Suspect[];
  rules: readonly Injection[];
  /** The chance that a change which can take hold later does, whether or not it is harmful. */
  dormantChance?: number;
  /** Each asks for a harmless change at that time, at the first of its components that can have one. */
  lures?: { near: string[]; timeUs: number }[];
}

export interface Placed {
  timeUs: number;
  /** The cause whose change it resembles. */
  like: Candidate;
  /** Whether it really brings that fault. */
  carries: boolean;
  delay?: { by: 'schedule' | 'expiry'; forS: number };
}

/** When and where a case's changes fall, in order. The `leading` ones have the first claim to their faults' keys. */
export function placeChanges(plan: HistoryPlan, dice: Dice): { leading: Placed[]; drawn: Placed[] } {
  const { timeline, candidates, nearOnset, cause, present, absent, rules, dormantChance, lures = [] } = plan;
  const { onsetUs, windowStartUs, windowEndUs } = timeline;
  // Beside a change that could have brought it, nothing would tell a service's reaction from the fault itself.
  // A diff shows which keys were set, but any release could hold any bug.
  const isAmbiguous = ({ component, fault }: Candidate) =>
    rules.some(
      (rule) =>
        rule.component === component &&
        (rule.fault === fault.id ||
          (fault.change === 'deploy' && candidateOf(candidates, rule).fault.change === 'deploy')),
    );
  const changeable = candidates.filter((each) => changeOf(each.fault) && !isAmbiguous(each));
  if (changeable.length === 0) return { leading: [], drawn: [] };
  const faults = [...new Set(changeable.map(({ fault }) => fault))];
  const targetOf = (fault: Fault) => dice.pick(changeable.filter((each) => each.fault === fault));
  const at = (timeUs: number, like: Candidate | null = null, real = false): Placed => {
    const own = like && changeOf(like.fault) && (real || !isAmbiguous(like)) ? like : null;
    return {
      timeUs: 1000 * Math.round(timeUs / 1000),
      like: own ?? targetOf(dice.pick(faults)),
      carries: real && own !== null,
    };
  };
  const earlier = (placed: Placed): Placed => {
    const by = placed.like.fault.dormant;
    if (!dormantChance || !by || by === 'load' || !dice.chance(dormantChance)) return placed;
    const forS = Math.min(dice.integer(...DORMANT_S), Math.floor((placed.timeUs - windowStartUs) / 1e6));
    return { ...placed, timeUs: placed.timeUs - 1e6 * forS, delay: { by, forS } };
  };
  const around = (timeUs: number) =>
    Array.from({ length: nearOnset }, () => at(Math.max(windowStartUs, timeUs + dice.between(-FLURRY_US, FLURRY_US))));
  const leading = [at(onsetUs, cause, true), ...present.map(({ like, drawn }) => at(drawn.onsetUs, like, true))].map(
    earlier,
  );
  const drawn = [
    ...leading,
    ...around(onsetUs),
    ...absent.flatMap(({ like, drawn: { onsetUs: timeUs } }, place) => {
      if (place < OTHER_FLURRIES) return [earlier(at(timeUs, like)), ...around(timeUs)];
      return changeOf(like.fault) ? [earlier(at(timeUs, like))] : [];
    }),
    ...Array.from({ length: dice.integer(1, 4) }, () => earlier(at(dice.between(windowStartUs, windowEndUs - 1e6)))),
    ...lures.flatMap(({ near, timeUs }) => {
      const there = near
        .map((name) => changeable.filter(({ component }) => component === name))
        .find(({ length }) => length > 0);
      return there ? at(timeUs, dice.pick(there)) : [];
    }),
  ];
  // New pods would be rid of a fault that lives in the processes.
  const mortal = [...(cause ? [{ like: cause, drawn: { onsetUs } }] : []), ...present].filter(
    ({ like }) => like.fault.carrier === 'process',
  );
  const cures = ({ like: { component, fault }, timeUs, carries }: Placed) =>
    !carries &&
    rollsPods(changeOf(fault)) &&
    mortal.some((each) => each.like.component === component && timeUs > each.drawn.onsetUs - ROLLOUT_US);
  return {
    leading,
    drawn: drawn.filter((each) => each.timeUs < windowEndUs && !cures(each)).sort((a, b) => a.timeUs - b.timeUs),
  };
}
