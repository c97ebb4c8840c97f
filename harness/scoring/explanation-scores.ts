import type { Estimate } from '../statistics/interval.js';

export interface CitationScore {
  /** The attempts that cite something. */
  attempts: number;
  citations: number;
  /** The share of an answer's citations that point at something in the evidence. */
  exist: Estimate;
  /** The share that point at something the fault changed, over the cases that have a control. */
  changed_by_fault: Estimate;
}

export interface JudgeScore {
  model: string;
  /** False until this judge has agreed with graded examples at least 75% of the time on every criterion. */
  calibrated: boolean;
  /** Explanations that the judge graded. */
  judged: number;
  /** Right answers that have no valid grade. They are left out, never guessed. */
  unscored: number;
  /** The mean of the criteria. A wrong cause or a missing explanation scores 0. */
  overall: Estimate;
  /** Each criterion, among the graded explanations. */
  criteria: Record<string, Estimate>;
}

/** Secondary scores. They never touch the accuracy. */
export interface ExplanationScores {
  citations: CitationScore | null;
  judge: JudgeScore | null;
}
