import { availableParallelism } from 'node:os';
import type { Attempt } from '../../contract/attempt.js';
import { IncompleteError } from '../../contract/errors.js';
import { storedFiles } from '../../contract/evidence.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { WHOLE_RUN } from '../../contract/options/running.js';
import type { Supervision } from '../../contract/progress.js';
import { runJobs } from '../../jobs/run-jobs.js';
import type { AttemptInput, Setup } from './attempt-job.js';
import { CrashGuard } from './crash-guard.js';
import { sumOfUsage, tokensOf } from './limits.js';
import type { OpenRun } from './open-run.js';
import type { PlannedAttempt } from './run-folder.js';

export interface Step extends PlannedAttempt {
  run: OpenRun;
}

export interface Driving extends OptionsOf<typeof WHOLE_RUN>, Supervision {}

const MODEL_WORKERS = 4;
/** By then a server is down or misnamed, and each further case would only wait out its retries. */
const MOST_GAPS_IN_A_ROW = 20;
/** Below this, starting threads costs more than they save. */
const FEWEST_FOR_THREADS = 24;

/** Begins the steps in the order given, and saves each attempt as it ends. The steps may be of several runs. */
export async function driveRuns(steps: readonly Step[], driving: Driving): Promise<void> {
  const { signal, onProgress, onNotice, budgetUsd = Infinity, budgetTokens = Infinity } = driving;
  const runs = [...new Set(steps.map(({ run }) => run))];
  const guards = runs.map(
    (run) =>
      new CrashGuard(
        run.folder,
        steps.filter((step) => step.run === run),
        !driving.keepGoing,
      ),
  );
  const digests = runs.map(({ testbed }) => new Map(testbed.index.map((row) => [row.case_id, row.sha256])));
  const kinds = runs.map(({ setup }) => setup.agent.kind);
  // A function cannot leave this process.
  const redis = kinds.includes('function') ? undefined : driving.redis;
  const localWorkers = kinds.includes('model') ? MODEL_WORKERS : availableParallelism();
  const workers = driving.workers ?? (redis ? undefined : localWorkers);
  const already = runs.reduce((sum, { folder }) => sum + folder.tally.size, 0);
  const what = runs.map(({ folder }) => folder.record.agent.name).join(' and ');
  const isLive = runs.some(({ setup }) => setup.liveIn);
  const inProcess =
    isLive || workers === 1 || steps.length < FEWEST_FOR_THREADS || kinds.some((kind) => kind !== 'built-in');
  const warned = new Set<string>();
  let done = already;
  let gapsInARow = 0;

  function* inputs(): Generator<AttemptInput> {
    for (const { run, caseId, repeat } of steps) {
      const { costUsd, tokens } = run.folder.spent;
      if ((costUsd ?? 0) >= budgetUsd || tokens >= budgetTokens) return;
      const setup = runs.indexOf(run);
      const files = storedFiles(run.testbed.caseDir(caseId));
      yield { setup, caseId, repeat, files, sha256: digests[setup]?.get(caseId) ?? '' };
    }
  }

  function onResult({ setup }: AttemptInput, attempt: Attempt): void {
    const { case_id, repeat, status, error, usage } = attempt.result;
    runs[setup]?.folder.spent.count(case_id, repeat, sumOfUsage(usage, attempt.other_usage));
    const firstGap = status === 'infrastructure' && !runs[setup]?.folder.tally.statuses.infrastructure;
    guards[setup]?.save(attempt);
    if (firstGap) onNotice?.(`Case ${case_id} is left as a gap after ${attempt.retries.length} retries: ${error}`);
    if (attempt.kept_folder) onNotice?.(`Kept the folder of case ${case_id}: ${attempt.kept_folder}`);
    for (const warning of budgetWarnings(attempt, driving).filter((text) => !warned.has(text))) {
      warned.add(warning);
      onNotice?.(`Warning: ${warning}`);
    }
    onProgress?.({ done: ++done, total: already + steps.length, what });
    gapsInARow = status === 'infrastructure' ? gapsInARow + 1 : 0;
    if (gapsInARow >= MOST_GAPS_IN_A_ROW && !driving.keepGoing) {
      throw new IncompleteError(
        `Stopped after ${gapsInARow} infrastructure gaps in a row: ${error}\nWhen it is back, add --retry-gaps to the same command.`,
      );
    }
  }

  try {
    await runJobs<Setup[], AttemptInput, Attempt>({
      module: 'harness/running/attempt-job.js',
      shared: runs.map((run) => (inProcess && !redis ? countedAsItGoes(run) : run.setup)),
      inputs: inputs(),
      workers,
      redis,
      out: runs[0]?.folder.dir,
      inProcess,
      onResult,
      signal,
      onNotice,
    });
  } finally {
    for (const guard of guards) guard.release();
  }
}

/** An attempt that Ctrl-C, a kill or another's error cuts short leaves no result, but was paid for. */
function countedAsItGoes({ setup, folder }: OpenRun): Setup {
  return {
    ...setup,
    onReport: (attempt) => folder.keep(attempt),
    onSpending(caseId, repeat, soFar) {
      try {
        folder.spent.count(caseId, repeat, soFar);
      } catch {
        // Thrown here, it would pass for the agent's crash. It comes again when the attempt is saved.
      }
    },
  };
}

/** Where a budget is set that cannot count this attempt as it should. */
function budgetWarnings({ result, other_usage }: Attempt, { budgetUsd, budgetTokens }: Driving): string[] {
  if (budgetUsd === undefined && budgetTokens === undefined) return [];
  if (result.cost_guess) return [`the budget rests on a guess: ${result.cost_guess}`];
  if (!['answered', 'invalid', 'absent'].includes(result.status)) return [];
  const used = sumOfUsage(result.usage, other_usage);
  return [
    budgetUsd !== undefined &&
      used.cost_usd === undefined &&
      'the agent reported no cost, so --budget cannot count it. See usage.cost_usd in an answer.',
    budgetTokens !== undefined &&
      tokensOf(used) === 0 &&
      'the agent reported no tokens, so --budget-tokens cannot count them. See usage.input_tokens in an answer.',
  ].filter((warning) => warning !== false);
}
