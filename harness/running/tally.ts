import type { Result, Status } from '../../contract/run.js';

/** What a run has done so far, in far less memory than its results. */
export class Tally {
  readonly statuses: Partial<Record<Status, number>> = {};
  readonly firstErrors: Partial<Record<Status, string>> = {};
  /** How many queries lacked each thing. */
  readonly unsupported = new Map<string, number>();
  costGuess: string | undefined;
  private readonly finished = new Set<string>();

  get size(): number {
    return this.finished.size;
  }

  has({ caseId, repeat }: { caseId: string; repeat: number }): boolean {
    return this.finished.has(`${caseId}.${repeat}`);
  }

  add({ case_id, repeat, status, error, cost_guess, unsupported_queries = [] }: Result): void {
    this.finished.add(`${case_id}.${repeat}`);
    this.statuses[status] = (this.statuses[status] ?? 0) + 1;
    if (error) this.firstErrors[status] ??= `case ${case_id}: ${error}`;
    for (const missing of unsupported_queries) this.unsupported.set(missing, 1 + (this.unsupported.get(missing) ?? 0));
    this.costGuess ??= cost_guess;
  }
}
