import type { Answer } from '../../../contract/answer.js';
import type { Evidence } from '../../../contract/evidence.js';
import type { PublicTestbed } from '../../../contract/testbed.js';

/** Counts taken from the validation partition. They name no case, so workers may have them. */
export type Priors = Record<string, number>;

export interface BuiltIn {
  /** Raise it whenever the agent's answers can change. */
  version: string;
  /** Whether it was written with the catalog's fault ids in view. */
  usesCatalog: boolean;
  /** Runs once, before the first attempt. */
  study?(testbed: PublicTestbed): Priors;
  diagnose(evidence: Evidence, attempt: { repeat: number; priors: Priors }): Answer;
}

const RANKING_LENGTH = 10;

export function answerFromRanking(ranked: readonly string[]): Answer {
  return { cause_id: ranked[0] ?? '', ranked: ranked.slice(0, RANKING_LENGTH) };
}
