import { IncompleteError, InputError } from '../contract/errors.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { COMPARE } from '../contract/options/scoring.js';
import type { Supervision } from '../contract/progress.js';
import { readRun } from '../contract/run.js';
import { type Comparison, compareRecords, compareRuns } from '../harness/comparison/compare.js';
import { readGate } from '../harness/comparison/read-gate.js';
import type { MarkedRun } from '../harness/scoring/marks.js';
import { openMarkedRuns } from './marked-runs.js';

export interface CompareOptions extends OptionsOf<typeof COMPARE>, Supervision {}

/** Compares B with A case by case. A malformed run is an `InputError`, never a verdict. */
export async function compare(options: CompareOptions): Promise<Comparison> {
  const [runA, runB] = [readRun(options.a), readRun(options.b)];
  const unscored = compareRecords(runA, runB, readGate(options.gate));
  if (unscored.mismatches.length > 0) return unscored;
  const opened = await openMarkedRuns([runA, runB], options).catch((error) => {
    // An altered release would otherwise exit with 1, which here means BLOCK.
    throw error instanceof IncompleteError ? new InputError(error.message) : error;
  });
  const [a, b] = opened as [MarkedRun, MarkedRun];
  return compareRuns(a, b, readGate(options.gate, b.testbed), options.origin);
}
