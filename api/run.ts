import type { OptionsOf } from '../contract/options/declaration.js';
import type { RUN } from '../contract/options/running.js';
import type { Supervision } from '../contract/progress.js';
import type { RunRecord, Status } from '../contract/run.js';
import { driveRuns } from '../harness/running/drive-runs.js';
import { openRun } from '../harness/running/open-run.js';

export interface RunOptions extends OptionsOf<typeof RUN>, Supervision {}

export interface RunSummary extends Pick<RunRecord, 'partition' | 'partial' | 'isolation'> {
  out: string;
  agent: string;
  /** Attempts in the whole run, those with a result, and those made by this call. */
  planned: number;
  finished: number;
  executed: number;
  /** Every attempt has a result, and the gaps are within the protocol's tolerance. */
  complete: boolean;
  statuses: Partial<Record<Status, number>>;
  first_errors: Partial<Record<Status, string>>;
  /** All that was paid for, with gaps that were made again and attempts that were cut short. */
  tokens: number;
  cost_usd: number | null;
  /** Present where those are a guess, and says why. */
  cost_guess?: string;
  /** With `serve`: what Faultbed's APIs lacked, and how many queries asked for each. */
  unsupported_queries?: Record<string, number>;
}

/** Runs an agent on a testbed's cases, or resumes the run at `out`. */
export async function run(options: RunOptions): Promise<RunSummary> {
  const opened = await openRun(options);
  const { record, tally, spent, close } = opened.folder;
  const already = tally.size;
  try {
    await driveRuns(
      opened.pending.map((planned) => ({ run: opened, ...planned })),
      options,
    );
  } finally {
    close();
  }
  const planned = record.case_ids.length * record.protocol.repeats;
  const gaps = tally.statuses.infrastructure ?? 0;
  return {
    out: options.out,
    agent: record.agent.name,
    partition: record.partition,
    partial: record.partial,
    isolation: record.isolation,
    planned,
    finished: tally.size,
    executed: tally.size - already,
    complete: tally.size === planned && gaps / planned <= record.protocol.gap_tolerance,
    statuses: tally.statuses,
    first_errors: tally.firstErrors,
    tokens: spent.tokens,
    cost_usd: spent.costUsd,
    ...(tally.costGuess && { cost_guess: tally.costGuess }),
    ...(options.serve && { unsupported_queries: Object.fromEntries(tally.unsupported) }),
  };
}
