import { InputError } from '../contract/errors.js';
import { isOpen } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { PLAN } from '../contract/options/scoring.js';
import type { Supervision } from '../contract/progress.js';
import { readRun } from '../contract/run.js';
import { refuseMixedRuns } from '../harness/comparison/comparability.js';
import { type Plan, planSize } from '../harness/comparison/plan.js';
import { openMarkedRuns } from './marked-runs.js';

/** Give exactly one target, in percentage points. */
export interface PlanOptions extends OptionsOf<typeof PLAN>, Supervision {}

/** Says how many families and repeats a target needs, from validation runs. */
export async function plan(options: PlanOptions): Promise<Plan> {
  const targets = (['width', 'gap', 'margin'] as const).flatMap((kind) => {
    const points = options[kind];
    return points === undefined ? [] : [{ kind, points }];
  });
  const [target] = targets;
  if (!target || targets.length > 1)
    throw new InputError('Give exactly one of --width, --gap and --margin, in percentage points.');
  if (!(target.points >= 0.5 && target.points <= 100)) {
    throw new InputError(
      `--${target.kind} ${target.points}: give percentage points, from 0.5 to 100. For five points write 5, not 0.05.`,
    );
  }
  const runs = options.runs.map(readRun);
  for (const { dir, record } of runs) {
    if (isOpen(record.partition)) continue;
    throw new InputError(
      `${dir}: this run is of the partition "${record.partition}". Choosing a size after seeing test results biases them, so plan takes only runs made with --partition validation.`,
    );
  }
  refuseMixedRuns(runs);
  const [first, ...others] = await openMarkedRuns(runs, options);
  if (!first) throw new InputError('A plan needs at least one validation run.');
  return planSize([first, ...others], target, options.origin);
}
