import type { DecoyKind } from '../../contract/generation.js';
import type { Difficulty } from '../../contract/label.js';
import { runsOwnCode } from '../../contract/layout.js';
import type { Window, WorkloadShape } from '../../contract/spec.js';
import { componentOf } from '../../contract/system.js';
import type { Candidate } from '../../faults/eligibility.js';
import { Dice, deriveKey } from '../dice.js';
import type { HealthyRun } from '../systems/healthy-run.js';
import { drawBlindSpot } from './blind-spots.js';
import { drawChanges } from './changes.js';
import { drawDecoy, LOUD_DECOYS, QUIET_DECOYS } from './decoys.js';
import { drawInjection } from './draw-injection.js';
import { onPlatform } from './on-platform.js';
import type { Scenario, Timeline } from './scenario.js';
import { STRUCTURE, type Structure } from './structure.js';
import { alertedFrame, drawOnsetUs } from './timeline.js';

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
  const { key, run, candidates, difficulty, subject } = order;
  const dice = new Dice(key, 'setting');
  const bare = drawBare(order, dice);
  if (!run.system.platform) return bare;
  const structure = STRUCTURE[difficulty];
  const nearOnset = dice.integer(...structure.changesNearOnset);
  const inject = (other: Candidate, own: Timeline) => drawInjection(run, other, structure, own, dice);
  return onPlatform(
    bare,
    { run, candidates, cause: typeof subject === 'string' ? null : subject, nearOnset, inject },
    dice,
  );
}

/** The components that decoys, blind spots and harmless changes fall on. */
function targetsOf({ candidates, run: { system } }: Order): string[] {
  const kindOf = (name: string) => system.components[name]?.kind ?? 'place';
  return candidates
    .map(({ component }) => component)
    .filter((name) => !['provider', 'job', 'client', 'place'].includes(kindOf(name)));
}

export const drawBlindSpots = (order: Order, timeline: Timeline, dice: Dice) =>
  dice.chance(STRUCTURE[order.difficulty].blindSpotChance)
    ? [drawBlindSpot(targetsOf(order), timeline, order.window.trace_share, dice)]
    : [];

/** A scenario in which nothing happens. */
export function uneventful({ key, run, window, difficulty, workload }: Order, timeline: Timeline): Scenario {
  const { system, additions } = run;
  return {
    system,
    objectives: [...run.journeys.values()].map(({ objective }) => objective),
    workload: { shape: workload, surges: [], crawls: [] },
    streamKey: deriveKey(key, 'streams'),
    timeline,
    scrapeEveryUs: 1e6 * window.scrape_s,
    traceShare: window.trace_share,
    ...(window.bad_trace_share && { badTraceShare: window.bad_trace_share }),
    decoys: [],
    blindSpots: [],
    changes: [],
    injection: null,
    difficulty,
    ...(additions && { additions }),
  };
}

/** A scenario without what a platform adds. */
function drawBare(order: Order, dice: Dice): Scenario {
  const { key, run, difficulty, subject } = order;
  const { system } = run;
  const structure = STRUCTURE[difficulty];
  const frame = system.platform ? alertedFrame(order.frame) : order.frame;
  const timeline = { ...frame, onsetUs: drawOnsetUs(frame, dice) };
  const targets = targetsOf(order);
  const services = [...new Set(targets)].filter((name) => runsOwnCode(componentOf(system, name).kind));
  const quiet = uneventful(order, timeline);
  const cause = typeof subject === 'string' ? null : subject;
  const harmful = cause?.fault.change ? { component: cause.component, kind: cause.fault.change } : null;
  return {
    ...quiet,
    decoys: decoyKinds(structure, subject, dice).flatMap((kind) =>
      drawDecoy(kind, { run, timeline, targets, workload: quiet.workload }, dice),
    ),
    blindSpots: drawBlindSpots(order, timeline, dice),
    changes: drawChanges({ timeline, services, nearOnset: dice.integer(...structure.changesNearOnset), harmful }, dice),
    injection: cause && drawInjection(run, cause, structure, timeline, new Dice(key, 'fault')),
  };
}

function decoyKinds(structure: Structure, subject: Order['subject'], dice: Dice): DecoyKind[] {
  const own = typeof subject === 'string' ? [subject] : [];
  const quietCase = own.some((kind) => QUIET_DECOYS.includes(kind));
  const more = quietCase ? 0 : Math.max(0, dice.integer(...structure.loudDecoys) - own.length);
  const loud = dice.shuffled(LOUD_DECOYS.filter((kind) => !own.includes(kind))).slice(0, more);
  const quiet = dice.shuffled<DecoyKind>(['chronic-errors', 'surge']).slice(0, dice.integer(...structure.quietDecoys));
  return [...own, ...loud, ...quiet.filter((kind) => !own.includes(kind))];
}
