import type { Result, Status } from '../../contract/run.js';
import { tokensOf } from './limits.js';

/** What a run has done so far, in far less memory than its results. */
export class Tally {
  readonly statuses: Partial<Record<Status, number>> = {};
  readonly firstErrors: Partial<Record<Status, string>> = {};
  tokens = 0;
  /** Null until an attempt has a cost. */
  costUsd: number | null = null;
  private readonly finished = new Set<string>();

  get size(): number {
    return this.finished.size;
  }

  has({ caseId, repeat }: { caseId: string; repeat: number }): boolean {
    return this.finished.has(`${caseId}.${repeat}`);
  }

  add({ case_id, repeat, status, error, usage }: Result): void {
    this.finished.add(`${case_id}.${repeat}`);
    this.statuses[status] = (this.statuses[status] ?? 0) + 1;
    if (error) this.firstErrors[status] ??= `case ${case_id}: ${error}`;
    this.tokens += tokensOf(usage);
    if (usage?.cost_usd !== undefined) this.costUsd = (this.costUsd ?? 0) + usage.cost_usd;
  }
}
