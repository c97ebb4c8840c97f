import { gzipSync } from 'node:zlib';
import type { CaseRecord, Rejection } from '../contract/case-record.js';
import { type PackedCase, packCase } from '../contract/evidence.js';
import { FORMAT_VERSION } from '../contract/format.js';
import { type Catalog, DRAW_FILE, type Draw, type Slot } from '../contract/generation.js';
import { formatJson } from '../contract/json-files.js';
import { GENERATED_SYSTEM, type Label, type RuntimeName } from '../contract/label.js';
import { formatMetricsCsv } from '../contract/metrics.js';
import type { Spec } from '../contract/spec.js';
import { causeId, NO_FAULT } from '../contract/task.js';
import { CONTROL_FILE, RECORD_FILE } from '../contract/testbed.js';
import { movedSignals } from '../faults/signatures/moved-signals.js';
import { calendar } from './capture/calendar.js';
import { metricTable } from './capture/evidence.js';
import { type Drawn, scenariosFor } from './scenarios/slot-scenarios.js';
import { type Trial, tryScenario } from './try-scenario.js';

export const CASE_JOB = 'generator/case-job.js';

export interface CaseSettings {
  spec: Spec;
  catalog: Catalog;
  catalogDigest: string;
  runtime: RuntimeName;
}

export interface FilledSlot {
  /** Null if every attempt was rejected. */
  made: { draw: Draw; publicFiles: PackedCase['files']; hiddenFiles: PackedCase['files'] } | null;
  rejections: Rejection[];
}

const systemName = ({ generated, scenario }: Drawn) => (generated ? GENERATED_SYSTEM : scenario.system.id);

/** Tries a slot's scenarios until one passes every check. */
export default async function fillSlot(slot: Slot, settings: CaseSettings, signal?: AbortSignal): Promise<FilledSlot> {
  const { spec, catalog, runtime } = settings;
  const rejections: Rejection[] = [];
  for (const drawn of scenariosFor(slot, spec, catalog, runtime)) {
    // The trial stays inside this call, so that a rejected one is not still in memory while the next runs.
    const outcome = await tryForSlot(slot, drawn, settings, signal);
    if ('reason' in outcome) {
      rejections.push(outcome);
      continue;
    }
    const { label, packed, hiddenFiles } = outcome;
    const draw: Draw = { format_version: FORMAT_VERSION, slot, label, sha256: packed.sha256, rejections };
    hiddenFiles[DRAW_FILE] = Buffer.from(formatJson(draw));
    return { made: { draw, publicFiles: packed.files, hiddenFiles }, rejections };
  }
  return { made: null, rejections };
}

async function tryForSlot(
  { case_id, category, fault, difficulty, partition, weight }: Slot,
  drawn: Drawn,
  { catalog, runtime }: CaseSettings,
  signal: AbortSignal | undefined,
): Promise<Rejection | { label: Label; packed: PackedCase; hiddenFiles: PackedCase['files'] }> {
  const trial = await tryScenario(drawn.scenario, { caseId: case_id, catalog, runtime, signal });
  const component = trial.cause?.component ?? null;
  const system = systemName(drawn);
  const failure = trial.checks.find(({ passed }) => !passed);
  if (failure) return { reason: failure.check, detail: failure.detail, system, category, fault, component, difficulty };
  const label: Label = {
    case_id,
    cause_id: component && fault ? causeId(component, fault) : NO_FAULT,
    component,
    fault,
    category,
    family: drawn.family,
    partition,
    origin: 'simulated',
    difficulty,
    system,
    runtime,
    selection_probability: drawn.probability,
    weight,
  };
  return { label, packed: packCase(trial.evidence), hiddenFiles: hiddenFilesOf(trial, runtime) };
}

function hiddenFilesOf(
  { scenario, cause, run, control, checks, scene, journal, evidence }: Trial,
  runtime: RuntimeName,
): PackedCase['files'] {
  const iso = calendar(scenario.timeline.epochMs);
  const unchanged = runtime === 'virtual' ? { metrics: [], logs: [], spans: [] } : null;
  const record: CaseRecord = {
    format_version: FORMAT_VERSION,
    case_id: evidence.task.case_id,
    onset: cause && iso(scenario.timeline.onsetUs),
    proof: !cause ? 'no-fault' : control ? 'control' : 'removal',
    checks,
    scenario: { ...scenario },
    injection: journal.map(({ time_us, ...entry }) => ({ time: iso(time_us), ...entry })),
    changed: control ? movedSignals(scene.after, scene.reference) : unchanged,
  };
  const files = { [RECORD_FILE]: Buffer.from(`${JSON.stringify(record)}\n`) };
  if (runtime !== 'virtual') return files;
  // A run with no fault is its own control.
  const controlCsv = formatMetricsCsv(metricTable((control ?? run).samples, scenario.timeline));
  return { ...files, [CONTROL_FILE]: gzipSync(controlCsv, { level: 1 }) };
}
