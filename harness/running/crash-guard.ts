import type { Attempt } from '../../contract/attempt.js';
import { IncompleteError } from '../../contract/errors.js';
import type { PlannedAttempt, RunFolder } from './run-folder.js';

const TRIAL_ATTEMPTS = 3;

/**
 * Stops a run whose first three attempts all crash. Until one of them ends in another way, crashes are held back,
 * so that a broken set-up leaves no zeros behind. They are the first three begun: crashes are the quickest to end.
 */
export class CrashGuard {
  private readonly trial: PlannedAttempt[];
  private held: Attempt[] | undefined;
  private crashedInTrial = 0;

  constructor(
    private readonly folder: RunFolder,
    planned: readonly PlannedAttempt[],
    enabled: boolean,
  ) {
    this.trial = planned.slice(0, TRIAL_ATTEMPTS);
    this.held = enabled && this.trial.length === TRIAL_ATTEMPTS ? [] : undefined;
  }

  save(attempt: Attempt): void {
    const { case_id, repeat, status, error } = attempt.result;
    const inTrial = this.trial.some((planned) => planned.caseId === case_id && planned.repeat === repeat);
    if (!this.held || status !== 'crashed') {
      this.folder.save(attempt);
      if (inTrial) this.release();
      return;
    }
    this.held.push(attempt);
    if (!inTrial || ++this.crashedInTrial < TRIAL_ATTEMPTS) return;
    this.held = undefined;
    throw new IncompleteError(
      [
        `${this.folder.record.agent.name} crashed in each of its first three attempts, so the run was stopped and they were not scored.`,
        `Case ${case_id}: ${error}`,
        'Mend it and run the same command again, or add --keep-going to score crashes as zeros.',
      ].join('\n'),
    );
  }

  /** Saves what was held back. */
  release(): void {
    for (const attempt of this.held ?? []) this.folder.save(attempt);
    this.held = undefined;
  }
}
