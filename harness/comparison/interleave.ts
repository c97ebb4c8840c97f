import { groupBy } from '../../contract/group-by.js';
import { shuffled } from '../running/choose-cases.js';
import type { Step } from '../running/drive-runs.js';
import type { OpenRun } from '../running/open-run.js';

/**
 * The arms' attempts at one case and repeat go side by side, so that whatever drifts with time (a provider's load,
 * a model behind an alias) meets both alike. Chance orders the pairs, and decides who goes first in each.
 */
export function interleave(arms: readonly OpenRun[], seed: string): Step[] {
  const steps = arms.flatMap((run) => run.pending.map((planned) => ({ run, ...planned })));
  const pairs = [...groupBy(steps, ({ caseId, repeat }) => `${caseId}.${repeat}`)];
  return shuffled(pairs, seed, ([key]) => key).flatMap(([key, pair]) =>
    shuffled(pair, seed, ({ run }) => `${key} ${arms.indexOf(run)}`),
  );
}
