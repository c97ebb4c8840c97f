import type { DecoyKind } from '../../contract/generation.js';
import { componentOf } from '../../contract/system.js';
import { flowsOf } from '../../faults/traffic.js';
import type { Workload } from '../../simulator/workload/arrivals.js';
import type { Dice } from '../dice.js';
import type { HealthyRun } from '../systems/healthy-run.js';
import type { Decoy, Timeline } from './scenario.js';
import { drawOnsetUs } from './timeline.js';

/** Anomalies that stand out in some component's telemetry, and hurt no user. */
export const LOUD_DECOYS: DecoyKind[] = [
  'batch-job',
  'bulk-export',
  'crawler',
  'failing-chore',
  'failing-uploads',
  'slowdown',
];
export const QUIET_DECOYS: DecoyKind[] = ['changes', 'chronic-errors', 'surge'];

const NEAR_ONSET_US = 12_000_000;
const MOST_SLOWDOWN_MS = 35;
const GREEDY_JOB_DELAY_MS = 20;
/** The part of the tightest journey's slack that one slowdown may take. */
const SLOWDOWN_SHARE = 0.15;

export interface DecoyPlan {
  run: HealthyRun;
  timeline: Timeline;
  /** One entry for each eligible cause, so that decoys fall on the kinds of component that faults do. */
  targets: string[];
  /** Surges, crawlers and exports are added to this. */
  workload: Workload;
}

export function drawDecoy(kind: DecoyKind, { run, timeline, targets, workload }: DecoyPlan, dice: Dice): Decoy[] {
  if (kind === 'changes' || targets.length === 0) return [];
  const startUs = dice.chance(0.6)
    ? timeline.onsetUs + dice.between(-NEAR_ONSET_US, NEAR_ONSET_US)
    : drawOnsetUs(timeline, dice);
  const span = { fromUs: Math.max(0, Math.round(startUs)), toUs: timeline.windowEndUs };
  // Only what runs its own code makes calls.
  const callers = targets.filter((name) => ['service', 'gateway'].includes(componentOf(run.system, name).kind));
  const component = dice.pick(kind === 'failing-uploads' && callers.length > 0 ? callers : targets);
  const spec = componentOf(run.system, component);
  const decoy = (settings: Decoy['settings']) => [{ kind, component, ...span, settings }];
  const chore = (low: number, high: number) => ({
    failingChore: { linesPerS: dice.scaled(low, high), wording: dice.integer(0, 1e9) },
  });
  switch (kind) {
    case 'chronic-errors':
      return [{ kind, component, fromUs: 0, toUs: timeline.endUs, settings: chore(0.3, 2) }];
    case 'failing-chore':
      return decoy(chore(1, 6));
    case 'batch-job': {
      const memoryMb = dice.between(0.1, 0.35) * Math.min(170, spec.memory_limit_mb - spec.memory_mb);
      // Where users can spare the stalls, the job takes all the CPU that the limit allows, and is throttled.
      const greedy = spec.cpu_limit_cores < 1 && harmlessDelayMs(run, component) >= GREEDY_JOB_DELAY_MS;
      const cores = greedy ? 1 : dice.between(0.3, 0.6) * spec.cpu_limit_cores;
      return decoy({ batch: { cores, memoryMb, diskRatio: dice.between(0.05, 0.3), gcMs: dice.between(5, 22) } });
    }
    case 'failing-uploads':
      return decoy({ failingUploads: { perS: dice.scaled(8, 30), failAfterMs: dice.between(250, 600) } });
    case 'bulk-export': {
      const perS = Math.min(10, spec.replicas * dice.between(2, 4));
      workload.crawls.push({
        ...span,
        call: `${component}.export`,
        perS,
        streamMs: Math.round(dice.scaled(3000, 9000)),
      });
      return decoy(null);
    }
    case 'slowdown':
      return decoy({ contentionMs: dice.between(0.6, 1) * harmlessDelayMs(run, component) });
    case 'crawler':
      workload.crawls.push({
        ...span,
        call: `${component}.${dice.pick(Object.keys(spec.operations))}`,
        perS: dice.scaled(5, 14),
      });
      return decoy(null);
    case 'surge':
      workload.surges.push({ ...span, factor: dice.between(1.25, 1.5) });
      return [{ kind, component: null, ...span, settings: null }];
  }
}

function harmlessDelayMs({ system, journeys }: HealthyRun, component: string): number {
  const limits = [...journeys].map(([journey, { objective, p95Ms }]) => {
    const flows = flowsOf(system).filter((flow) => flow.journey === journey && flow.to === component);
    const visits = flows.reduce((sum, flow) => sum + flow.visits, 0);
    return (SLOWDOWN_SHARE * Math.max(0, objective.latency_ms - p95Ms)) / Math.max(visits, 1e-9);
  });
  return Math.min(MOST_SLOWDOWN_MS, ...limits);
}
