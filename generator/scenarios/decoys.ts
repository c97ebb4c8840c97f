import type { DecoyKind } from '../../contract/generation.js';
import { componentOf, limitPerCore, type System } from '../../contract/system.js';
import { callsPerS, flowsOf } from '../../faults/traffic.js';
import type { Workload } from '../../simulator/stage.js';
import type { Dice } from '../dice.js';
import type { HealthyRun } from '../systems/healthy-run.js';
import type { Decoy, Timeline } from './scenario.js';
import { drawOnsetUs } from './timeline.js';

/** Anomalies that stand out in some component's telemetry, and hurt no user. */
export const LOUD_DECOYS: DecoyKind[] = [
  'batch-job',
  'bulk-export',
  'crashing-sidecar',
  'crawler',
  'failing-chore',
  'failing-uploads',
  'slowdown',
];
export const QUIET_DECOYS: DecoyKind[] = ['changes', 'chronic-errors', 'surge'];

const NEAR_ONSET_US = 12_000_000;
const MOST_EXPORTS_PER_S = 10;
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
  if (kind === 'changes' || kind === 'bystanders' || targets.length === 0) return [];
  const startUs = dice.chance(0.6)
    ? timeline.onsetUs + dice.between(-NEAR_ONSET_US, NEAR_ONSET_US)
    : drawOnsetUs(timeline, dice);
  const span = { fromUs: Math.max(0, Math.round(startUs)), toUs: timeline.windowEndUs };
  const suited = targets.filter((name) => suits(kind, run.system, name));
  const component = dice.pick(suited.length > 0 ? suited : targets);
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
      const cores = greedy ? 1 : dice.between(0.3, 0.6) * limitPerCore(spec);
      return decoy({ batch: { cores, memoryMb, diskRatio: dice.between(0.05, 0.3), gcMs: dice.between(5, 22) } });
    }
    case 'failing-uploads':
      return decoy({ failingUploads: { perS: dice.scaled(8, 30), failAfterMs: dice.between(250, 600) } });
    case 'bulk-export': {
      const usualPerS = Math.max(1.5 * spec.replicas, servedPerS(run.system, component));
      const perS = Math.min(MOST_EXPORTS_PER_S, usualPerS * dice.between(1.5, 2.5));
      const streamMs = Math.round(dice.scaled(6000, 20_000));
      workload.crawls.push({ ...span, call: `${component}.export`, perS, streamMs });
      const offered = (perS * streamMs) / 1000 / spec.replicas;
      return decoy({ exportThreads: Math.ceil(offered * dice.between(0.6, 0.85)) });
    }
    case 'crashing-sidecar':
      return decoy({ sidecarCrashEveryS: dice.between(7, 14) });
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

const servedPerS = (system: System, component: string) =>
  callsPerS(
    system,
    flowsOf(system).filter(({ to }) => to === component),
  );

function suits(kind: DecoyKind, system: System, component: string): boolean {
  // Only what runs its own code makes calls.
  if (kind === 'failing-uploads') return ['service', 'gateway'].includes(componentOf(system, component).kind);
  // Exports move a component's median only where they outnumber its other requests.
  return kind !== 'bulk-export' || 1.5 * servedPerS(system, component) <= MOST_EXPORTS_PER_S;
}

function harmlessDelayMs({ system, journeys }: HealthyRun, component: string): number {
  const limits = [...journeys].map(([journey, { objective, p95Ms }]) => {
    const flows = flowsOf(system).filter((flow) => flow.journey === journey && flow.to === component);
    const visits = flows.reduce((sum, flow) => sum + flow.visits, 0);
    return (SLOWDOWN_SHARE * Math.max(0, objective.latency_ms - p95Ms)) / Math.max(visits, 1e-9);
  });
  return Math.min(MOST_SLOWDOWN_MS, ...limits);
}
