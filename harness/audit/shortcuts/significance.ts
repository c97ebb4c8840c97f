import type { Shortcut } from '../../../contract/audit.js';
import { groupBy } from '../../../contract/group-by.js';
import type { Label } from '../../../contract/label.js';
import { percent } from '../../../contract/percent.js';
import { NO_FAULT } from '../../../contract/task.js';
import type { CaseProfile } from '../profile/profile-case.js';

/** How rarely luck may give a lead that beats the floor. A probe with no evidence can block, so its bar is higher. */
const LUCK = { blind: 0.001, withEvidence: 0.05 };

export type Weights = Record<string, number>;

/** Each case's share of the primary metric. */
export function caseWeights(cases: readonly { label: Label }[], categories: Weights): number[] {
  const totals = new Map<string, number>();
  for (const { label } of cases) totals.set(label.category, (totals.get(label.category) ?? 0) + label.weight);
  const all = [...totals.keys()].reduce((sum, name) => sum + (categories[name] ?? 1), 0);
  return cases.map(
    ({ label }) => ((categories[label.category] ?? 1) / all) * (label.weight / (totals.get(label.category) ?? 1)),
  );
}

/** The expected score of picking evenly among some causes. */
export function markOf(guesses: readonly string[], { cause_id, accepted = [] }: Label): number {
  return guesses.filter((id) => id === cause_id || accepted.includes(id)).length / Math.max(1, guesses.length);
}

/** Chernoff's bound on the chance that `trials` independent marks with a mean of `floor` average `score` or more. */
function luckBound(score: number, floor: number, trials: number): number {
  if (score <= floor + 1e-9) return 1;
  const misses = score < 1 ? (1 - score) * Math.log((1 - score) / (1 - floor)) : 0;
  return Math.exp(-trials * (score * Math.log(score / floor) + misses));
}

export interface Trial extends Pick<Shortcut, 'id' | 'title' | 'reads_evidence'> {
  measure?: Shortcut['measure'];
  cases: readonly CaseProfile[];
  /** One for each case, from 0 to 1. */
  marks: readonly number[];
  /** How many rules this one was picked from, after seeing their scores. */
  pickedFrom?: number;
  /** In cross-validation two cases can each predict the other, so they count as one. */
  crossValidated?: boolean;
}

export function againstFloor(trial: Trial, categories: Weights): Shortcut {
  const { id, title, reads_evidence, cases, marks, measure = 'cause', pickedFrom = 1, crossValidated } = trial;
  const weights = caseWeights(cases, categories);
  const mean = (mark: (profile: CaseProfile, i: number) => number) =>
    cases.reduce((sum, profile, i) => sum + (weights[i] ?? 0) * mark(profile, i), 0);
  const sharesBy = (keyOf: (label: Label) => string) =>
    [...groupBy(cases.entries(), ([, { label }]) => keyOf(label)).values()].map((members) =>
      members.reduce((sum, [i]) => sum + (weights[i] ?? 0), 0),
    );
  const floors =
    measure === 'category'
      ? sharesBy(({ category }) => category)
      : [mean(({ label }) => markOf([NO_FAULT], label)), mean(({ label, task }) => markOf(task.allowed_causes, label))];
  const [accuracy, floor] = [
    Math.min(
      1,
      mean((_, i) => marks[i] ?? 0),
    ),
    Math.min(1, Math.max(...floors)),
  ];
  const families = 1 / sharesBy(({ family }) => family).reduce((sum, share) => sum + share * share, 0);
  const p_value = Math.min(1, pickedFrom * luckBound(accuracy, floor, crossValidated ? families / 2 : families));
  return {
    id,
    title,
    reads_evidence,
    measure,
    cases: cases.length,
    accuracy,
    floor,
    p_value,
    beats_floor: p_value < (reads_evidence ? LUCK.withEvidence : LUCK.blind),
  };
}

export function leadText({ accuracy, floor }: Shortcut): string {
  return `${percent(accuracy)} against a floor of ${percent(floor)}`;
}
