import type { Fault } from '../../contract/fault.js';
import type { DecoyKind } from '../../contract/generation.js';
import type { Difficulty } from '../../contract/label.js';
import type { Window, WorkloadShape } from '../../contract/spec.js';
import type { Candidate } from '../../faults/eligibility.js';
import type { Injection } from '../../faults/injection.js';
import { Dice, deriveKey } from '../dice.js';
import type { HealthyRun } from '../systems/healthy-run.js';
import { sitesOf } from '../systems/sites.js';
import { drawBlindSpot } from './blind-spots.js';
import { drawChanges } from './changes.js';
import { drawDecoy, LOUD_DECOYS, QUIET_DECOYS } from './decoys.js';
import { onPlatform } from './on-platform.js';
import type { Scenario, Timeline } from './scenario.js';
import { alertedFrame, drawOnsetUs } from './timeline.js';

type Range = [number, number];

interface Structure {
  loudDecoys: Range;
  quietDecoys: Range;
  changesNearOnset: Range;
  blindSpotChance: number;
  /** The chance of touching only one replica, operation or peer, where the fault allows it. */
  partialChance: number;
  anyOnset: boolean;
  /** The part of each parameter's range that is used. A harsh fault exhausts its callers, which then grow loud. */
  harshness: Range;
}

/** What each difficulty means. It is fixed here, before any agent runs. */
const STRUCTURE: Record<Difficulty, Structure> = {
  easy: {
    loudDecoys: [0, 0],
    quietDecoys: [0, 1],
    changesNearOnset: [0, 0],
    blindSpotChance: 0,
    partialChance: 0,
    anyOnset: false,
    harshness: [0, 0.7],
  },
  medium: {
    loudDecoys: [2, 3],
    quietDecoys: [0, 1],
    changesNearOnset: [1, 2],
    blindSpotChance: 0.3,
    partialChance: 0.3,
    anyOnset: true,
    harshness: [0, 1],
  },
  hard: {
    loudDecoys: [6, 7],
    quietDecoys: [1, 2],
    changesNearOnset: [2, 4],
    blindSpotChance: 1,
    partialChance: 0.6,
    anyOnset: true,
    harshness: [0.5, 1],
  },
};

export interface Order {
  key: string;
  run: HealthyRun;
  candidates: readonly Candidate[];
  window: Window;
  frame: Omit<Timeline, 'onsetUs'>;
  difficulty: Difficulty;
  workload: WorkloadShape;
  /** A fault and its target or, with no fault, the decoy that defines the family. */
  subject: Candidate | DecoyKind;
}

export function drawScenario(order: Order): Scenario {
  const { key, run, window, difficulty, subject } = order;
  const { system, additions } = run;
  const structure = STRUCTURE[difficulty];
  const dice = new Dice(key, 'setting');
  const frame = system.platform ? alertedFrame(order.frame) : order.frame;
  const timeline = { ...frame, onsetUs: drawOnsetUs(frame, dice) };
  const kindOf = (name: string) => system.components[name]?.kind ?? 'place';
  const targets = order.candidates
    .map(({ component }) => component)
    .filter((name) => !['provider', 'job', 'client', 'place'].includes(kindOf(name)));
  const services = [...new Set(targets)].filter((name) => kindOf(name) === 'service' || kindOf(name) === 'gateway');
  const workload = { shape: order.workload, surges: [], crawls: [] };
  const cause = typeof subject === 'string' ? null : subject;
  const harmful = cause?.fault.change ? { component: cause.component, kind: cause.fault.change } : null;
  const scenario: Scenario = {
    system,
    objectives: [...run.journeys.values()].map(({ objective }) => objective),
    workload,
    streamKey: deriveKey(key, 'streams'),
    timeline,
    scrapeEveryUs: 1e6 * window.scrape_s,
    traceShare: window.trace_share,
    ...(window.bad_trace_share && { badTraceShare: window.bad_trace_share }),
    decoys: decoyKinds(structure, subject, dice).flatMap((kind) =>
      drawDecoy(kind, { run, timeline, targets, workload }, dice),
    ),
    blindSpots: dice.chance(structure.blindSpotChance)
      ? [drawBlindSpot(targets, timeline, window.trace_share, dice)]
      : [],
    changes: drawChanges({ timeline, services, nearOnset: dice.integer(...structure.changesNearOnset), harmful }, dice),
    injection: cause && drawInjection(run, cause, structure, timeline, new Dice(key, 'fault')),
    difficulty,
    ...(additions && { additions }),
  };
  if (!system.platform) return scenario;
  const nearOnset = dice.integer(...structure.changesNearOnset);
  const inject = (other: Candidate, own: Timeline) => drawInjection(run, other, structure, own, dice);
  return onPlatform(scenario, { run, candidates: order.candidates, cause, nearOnset, inject }, dice);
}

function decoyKinds(structure: Structure, subject: Order['subject'], dice: Dice): DecoyKind[] {
  const own = typeof subject === 'string' ? [subject] : [];
  const quietCase = own.some((kind) => QUIET_DECOYS.includes(kind));
  const more = quietCase ? 0 : Math.max(0, dice.integer(...structure.loudDecoys) - own.length);
  const loud = dice.shuffled(LOUD_DECOYS.filter((kind) => !own.includes(kind))).slice(0, more);
  const quiet = dice.shuffled<DecoyKind>(['chronic-errors', 'surge']).slice(0, dice.integer(...structure.quietDecoys));
  return [...own, ...loud, ...quiet.filter((kind) => !own.includes(kind))];
}

function drawInjection(
  run: HealthyRun,
  { fault, component }: Candidate,
  structure: Structure,
  timeline: Timeline,
  dice: Dice,
): Injection {
  const [usual = [], ...others] = fault.targets.scopes.map((scope) => sitesOf(run, fault, component, scope));
  const partial = others.filter((sites) => sites.length > 0);
  const site = dice.pick(partial.length > 0 && dice.chance(structure.partialChance) ? dice.pick(partial) : usual);
  const shape = dice.pick(structure.anyOnset ? fault.onsets : fault.onsets.slice(0, 1));
  const leadUs = timeline.reportedUs - timeline.onsetUs;
  return {
    fault: fault.id,
    ...site,
    params: drawParams(fault, structure.harshness, dice),
    shape,
    periodUs: Math.round(
      shape === 'gradual' ? dice.between(0.15, 0.3) * leadUs : Math.min(leadUs / 2, dice.between(25e6, 50e6)),
    ),
    onsetUs: timeline.onsetUs,
    // On a platform, the last scrape and the objects would show what the remedy did at that instant.
    removalUs: timeline.windowEndUs + (run.system.platform ? 1000 : 0),
  };
}

function drawParams({ params }: Fault, harshness: Range, dice: Dice): Record<string, number> {
  return Object.fromEntries(
    Object.entries(params).map(([name, [mildest, harshest]]) => [
      name,
      mildest + (harshest - mildest) * dice.between(...harshness),
    ]),
  );
}
