import { meanOrNull } from '../../contract/averages.js';
import type { ChangedSignals, CheckResult } from '../../contract/case-record.js';
import { PLATFORM } from '../../contract/fault.js';
import type { Catalog } from '../../contract/generation.js';
import { type Difficulty, difficultySchema, type RuntimeName } from '../../contract/label.js';
import { windowSchema, workloadShape } from '../../contract/spec.js';
import { faultOf, faultsOf, systemOf } from '../../faults/catalog.js';
import { candidatesOf } from '../../faults/eligibility.js';
import { inertSettings } from '../../faults/inert-settings.js';
import { additionsOf, loadSubsystems } from '../../faults/load-subsystems.js';
import { valuesOf } from '../../faults/signatures/measures.js';
import { movedSignals } from '../../faults/signatures/moved-signals.js';
import type { Period } from '../../faults/signatures/period.js';
import { Dice } from '../dice.js';
import { drawScenario } from '../scenarios/draw-scenario.js';
import { drawFrame } from '../scenarios/timeline.js';
import { withContainerRoom } from '../systems/container-room.js';
import { healthyRun } from '../systems/healthy-run.js';
import { type Trial, tryScenario } from '../try-scenario.js';
import { brokenLaws } from './laws.js';

export const PROBE_JOB = 'generator/authoring/probe-job.js';

/** Shorter than a real case, to be quick, and with more traces, so that about as many are seen. */
const WINDOW = windowSchema.parse({ evidence_s: 150, trace_share: 0.3, recovery_s: 50 });
/** On a platform a change takes time to roll out. */
const PLATFORM_WINDOW = windowSchema.parse({ evidence_s: 300, scrape_s: 15, trace_share: 0.15 });

export interface Probe {
  fault: string;
  system: string;
  component: string;
  seed: string;
  /** Difficulties are taken in turn. */
  round: number;
  runtime: RuntimeName;
}

type MovedMetric = ChangedSignals['metrics'][number] & { control: number | null; faulty: number | null };

export interface ProbeResult extends Omit<Probe, 'seed' | 'runtime'> {
  difficulty: Difficulty;
  onset: string;
  params: Record<string, number>;
  passed: boolean;
  checks: CheckResult[];
  /** Other causes whose signatures held too. */
  rivals: string[];
  /** On a platform: the component that the harm was aimed at, and where users' requests went wrong. */
  victim?: string | undefined;
  site?: string | undefined;
  broken_laws: string[];
  /** Settings that the mechanism made where they can do nothing. */
  warnings: string[];
  moved: Omit<ChangedSignals, 'metrics'> & { metrics: MovedMetric[] };
}

function warningsOf({ scenario: { system, additions }, journal }: Trial): string[] {
  const warnings = journal.flatMap(({ instances, settings }) =>
    instances.flatMap((at) => inertSettings(system, at, settings, additions)),
  );
  return [...new Set(warnings)];
}

/** Tries one fault at one target, and keeps all that its author could want to know. */
export default async function probe(
  { seed, runtime, ...place }: Probe,
  whole: Catalog,
  signal?: AbortSignal,
): Promise<ProbeResult> {
  const key = [seed, place.fault, place.system, place.component, place.round].join('/');
  await loadSubsystems(whole);
  const run = healthyRun(systemOf(whole, place.system), additionsOf(whole));
  // On a platform, a fault has to be told from those that `expert` offers.
  const catalog = run.system.platform
    ? { ...whole, faults: faultsOf({ fault_sets: [PLATFORM], faults: [place.fault] }, whole) }
    : whole;
  const difficulty = difficultySchema.options[place.round % difficultySchema.options.length] ?? 'easy';
  const window = run.system.platform ? PLATFORM_WINDOW : WINDOW;
  const scenario = drawScenario({
    key,
    run: runtime === 'docker' ? withContainerRoom(run) : run,
    candidates: candidatesOf(run.system, catalog.faults),
    window,
    frame: drawFrame(window, new Dice(key, 'frame')),
    difficulty,
    workload: new Dice(key, 'workload').pick(workloadShape.options),
    subject: { component: place.component, fault: faultOf(catalog, place.fault) },
  });
  const trial = await tryScenario(scenario, { caseId: 'probe', catalog, runtime, signal });
  const { after, reference } = trial.scene;
  const moved = movedSignals(after, reference);
  const metrics = moved.metrics.map((series) => {
    const meanIn = (period: Period) =>
      meanOrNull(valuesOf(period.samplesLike(series.component, series.instance), series.metric));
    return { ...series, control: meanIn(reference), faulty: meanIn(after) };
  });
  return {
    ...place,
    difficulty,
    onset: scenario.injection?.shape ?? '',
    params: scenario.injection?.params ?? {},
    passed: trial.checks.every(({ passed }) => passed),
    checks: trial.checks,
    rivals: trial.rivals,
    victim: scenario.injection?.victim,
    site: trial.site ?? undefined,
    broken_laws: brokenLaws(trial),
    warnings: warningsOf(trial),
    moved: { ...moved, metrics },
  };
}
