import { gzipSync } from 'node:zlib';
import type { CaseRecord, ChangedSignals, CheckName, Rejection } from '../contract/case-record.js';
import { type PackedCase, packCase } from '../contract/evidence.js';
import { FORMAT_VERSION } from '../contract/format.js';
import type { Slot } from '../contract/generation.js';
import { GENERATED_SYSTEM, type Label, type RuntimeName } from '../contract/label.js';
import { logPattern } from '../contract/log-pattern.js';
import { formatMetricsCsv } from '../contract/metrics.js';
import { causeId, NO_FAULT } from '../contract/task.js';
import type { LogLine } from '../contract/telemetry.js';
import { CONTROL_FILE, RECORD_FILE } from '../contract/testbed.js';
import { movedSignals } from '../faults/signatures/moved-signals.js';
import { calendar } from './capture/calendar.js';
import { capturePlatform, metricTable } from './capture/evidence.js';
import { underSpanNames } from './capture/span-conventions.js';
import { worldOf } from './capture/world/world.js';
import { MOST_HOPS } from './depth/chain.js';
import type { Drawn } from './scenarios/slot-scenarios.js';
import { hopsIn, storyOf } from './story/story.js';
import { addControl, runFaulty, type Trial, type TrialSettings } from './try-scenario.js';

export interface MadeCase {
  label: Label;
  packed: PackedCase;
  hiddenFiles: PackedCase['files'];
}

/** Runs and checks one of a slot's scenarios. Generating a case and making it again both come through here. */
export async function makeCase(
  { case_id, category, fault, difficulty, partition, weight }: Slot,
  { scenario, generated, family, probability }: Drawn,
  settings: Omit<TrialSettings, 'caseId'>,
): Promise<MadeCase | Rejection> {
  const { runtime } = settings;
  const component = scenario.injection?.component ?? null;
  const system = generated ? GENERATED_SYSTEM : scenario.system.id;
  const rejectedBy = (reason: CheckName, detail: string): Rejection => ({
    reason,
    detail,
    system,
    category,
    fault,
    component,
    difficulty,
  });
  const rejection = ({ checks }: Pick<Trial, 'checks'>): Rejection | undefined => {
    const failed = checks.find(({ passed }) => !passed);
    return failed && rejectedBy(failed.check, failed.detail);
  };
  const faulty = await runFaulty(scenario, { ...settings, caseId: case_id });
  // No control can save a run that fails by itself.
  const early = rejection(faulty);
  if (early) return early;
  const trial = await addControl(faulty, runtime);
  const label: Label = {
    case_id,
    cause_id: component && fault ? causeId(component, fault) : NO_FAULT,
    component,
    fault,
    category,
    family,
    partition,
    origin: 'simulated',
    difficulty,
    system,
    runtime,
    selection_probability: probability,
    weight,
    ...(scenario.alert && chainOf(trial)),
  };
  const rejected = rejection(trial);
  if (rejected) return rejected;
  if (scenario.depth?.chain.length && (label.hops ?? 0) > MOST_HOPS + 1)
    return rejectedBy(
      'answerable',
      `The site, ${label.site}, is too far from the chain's end to tell how the trouble got there.`,
    );
  const changed = changedIn(trial, runtime);
  const { story, unseen = [] } = scenario.alert ? storyOf(trial, changed) : {};
  if (scenario.depth && unseen.length > 0)
    return rejectedBy('answerable', `The agent's files show nothing that the control lacks at ${unseen.join(', ')}.`);
  const packed = packCase({ ...trial.evidence, ...capturePlatform(trial.scenario, trial.run, trial.journal) });
  return { label, packed, hiddenFiles: hiddenFilesOf(trial, { changed, ...(story && { story }) }, runtime) };
}

function chainOf(trial: Trial): Pick<Label, 'site' | 'hops' | 'change'> {
  const change = trial.scenario.injection?.change;
  return { site: trial.site, hops: hopsIn(trial), ...(change && { change }) };
}

function changedIn({ scenario, run, control, scene, evidence }: Trial, runtime: RuntimeName): CaseRecord['changed'] {
  if (!control) return runtime === 'virtual' ? { metrics: [], logs: [], spans: [] } : null;
  const { stopped = [], ...moved } = movedSignals(scene.after, scene.reference);
  if (!scenario.system.platform) return moved;
  return {
    ...moved,
    stopped: routineAmong(stopped, evidence.logs),
    spans: underSpanNames(worldOf(scenario, run), moved.spans),
  };
}

/** A bystander's errors also stop when the cause starves its path, and are no evidence of the cause. */
function routineAmong(lines: ChangedSignals['logs'], logs: readonly LogLine[]): ChangedSignals['logs'] {
  const writers = new Set(lines.map(({ component }) => component));
  const routine = new Set(
    logs.flatMap(({ component, level, message }) =>
      level === 'info' && writers.has(component) ? `${component} ${logPattern(message)}` : [],
    ),
  );
  return lines.filter(({ component, pattern }) => routine.has(`${component} ${pattern}`));
}

function hiddenFilesOf(
  { scenario, cause, run, control, checks, journal, evidence }: Trial,
  told: Pick<CaseRecord, 'changed' | 'story'>,
  runtime: RuntimeName,
): PackedCase['files'] {
  const iso = calendar(scenario.timeline.epochMs);
  const record: CaseRecord = {
    format_version: FORMAT_VERSION,
    case_id: evidence.task.case_id,
    onset: cause && iso(scenario.timeline.onsetUs),
    proof: !cause ? 'no-fault' : control ? 'control' : 'removal',
    checks,
    scenario: {
      ...scenario,
      additions: scenario.additions && Object.keys(scenario.additions.subsystems),
      stacks: scenario.stacks?.map(({ id }) => id),
    },
    injection: journal.map(({ time_us, ...entry }) => ({ time: iso(time_us), ...entry })),
    ...told,
  };
  const files = { [RECORD_FILE]: Buffer.from(`${JSON.stringify(record)}\n`) };
  if (runtime !== 'virtual') return files;
  // A run with no fault is its own control.
  const controlCsv = formatMetricsCsv(metricTable((control ?? run).samples, scenario.timeline, scenario.additions));
  return { ...files, [CONTROL_FILE]: gzipSync(controlCsv, { level: 1 }) };
}
