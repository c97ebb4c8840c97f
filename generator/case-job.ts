import type { Rejection } from '../contract/case-record.js';
import type { PackedCase } from '../contract/evidence.js';
import { FORMAT_VERSION } from '../contract/format.js';
import { type Catalog, DRAW_FILE, type Draw, type Slot } from '../contract/generation.js';
import { formatJson } from '../contract/json-files.js';
import type { RuntimeName } from '../contract/label.js';
import type { Spec } from '../contract/spec.js';
import { loadSubsystems } from '../faults/load-subsystems.js';
import { makeCase } from './make-case.js';
import { scenariosFor } from './scenarios/slot-scenarios.js';

export const CASE_JOB = 'generator/case-job.js';

export interface CaseSettings {
  spec: Spec;
  catalog: Catalog;
  catalogDigest: string;
  runtime: RuntimeName;
  /** They are neither bystanders nor reactions. */
  heldOutFaults?: string[];
}

export interface FilledSlot {
  /** Null if every attempt was rejected. */
  made: { draw: Draw; publicFiles: PackedCase['files']; hiddenFiles: PackedCase['files'] } | null;
  rejections: Rejection[];
}

/** Tries a slot's scenarios until one passes every check. */
export default async function fillSlot(slot: Slot, settings: CaseSettings, signal?: AbortSignal): Promise<FilledSlot> {
  const { spec, catalog, runtime } = settings;
  await loadSubsystems(catalog);
  const rejections: Rejection[] = [];
  for await (const drawn of scenariosFor(slot, spec, catalog, runtime, settings.heldOutFaults)) {
    // The trial stays inside this call, so that a rejected one is not still in memory while the next runs.
    const outcome = await makeCase(slot, drawn, { catalog, runtime, signal });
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
