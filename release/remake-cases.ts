import { join } from 'node:path';
import { IncompleteError } from '../contract/errors.js';
import { DRAW_FILE, drawSchema, type Generation } from '../contract/generation.js';
import { readJson } from '../contract/json-files.js';
import type { Label } from '../contract/label.js';
import type { Supervision } from '../contract/progress.js';
import { simulatorVersionFor } from '../faults/catalog.js';
import { loadSubsystems } from '../faults/load-subsystems.js';
import { planCases } from '../generator/planning/plan.js';
import { runJobs } from '../jobs/run-jobs.js';
import { generationsOf } from './provenance.js';
import type { Remade, Remaking } from './remake-job.js';

export interface Working extends Supervision {
  workers?: number | undefined;
}

/** Makes virtual cases again from the hidden seeds. `onCase` gets null for a case that no seed gives. */
export async function remakeCases(
  hiddenDir: string,
  labels: readonly Label[],
  { workers, signal, onProgress }: Working,
  onCase: (label: Label, remade: Remade | null) => void,
): Promise<void> {
  const generations = labels.length > 0 ? generationsOf(hiddenDir) : [];
  const foreign = generations.find((it) => it.simulator_version !== simulatorVersionFor(it.spec, it.catalog));
  if (foreign) {
    throw new IncompleteError(
      `These cases were made by simulator ${foreign.simulator_version}, and this Faultbed has simulator ${simulatorVersionFor(foreign.spec, foreign.catalog)}. ` +
        'To make them again, use the version of Faultbed that the manifest names.',
    );
  }
  for (const { catalog } of generations) await loadSubsystems(catalog);
  const planned = new Map(
    generations.flatMap((it, generation) => planCases(it).slots.map((slot) => [slot.case_id, { slot, generation }])),
  );
  const inputs = labels.flatMap((label) => {
    const plan = planned.get(label.case_id);
    if (!plan) onCase(label, null);
    const rejectionsOf = () => readJson(join(hiddenDir, 'cases', label.case_id, DRAW_FILE), drawSchema).rejections;
    return plan ? [{ ...plan, label, rejected: rejectionsOf().length }] : [];
  });
  let done = 0;
  await runJobs<Generation[], Remaking & { label: Label }, Remade | null>({
    module: 'release/remake-job.js',
    shared: generations,
    inputs,
    workers,
    signal,
    onResult({ label }, remade) {
      onCase(label, remade);
      onProgress?.({ done: ++done, total: inputs.length, what: 'Making cases again' });
    },
  });
}
