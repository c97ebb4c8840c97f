import { IncompleteError, InputError } from '../contract/errors.js';
import { readRun } from '../contract/run.js';
import { type Comparison, compareRecords, compareRuns } from '../harness/comparison/compare.js';
import { readGate } from '../harness/comparison/read-gate.js';
import type { MarkedRun } from '../harness/scoring/marks.js';
import type { Origin } from '../harness/scoring/measure.js';
import { type LabelOptions, openMarkedRuns } from './marked-runs.js';

export interface CompareOptions extends LabelOptions {
  /** The folders of the reference run and of the run under test. */
  a: string;
  b: string;
  /** A gate file, in YAML or JSON. Without one, the margin is five points and there is no other rule. */
  gate?: string | undefined;
  origin?: Origin | undefined;
}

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
