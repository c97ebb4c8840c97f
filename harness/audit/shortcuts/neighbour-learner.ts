import { sha256 } from '../../../contract/digest.js';
import { groupBy } from '../../../contract/group-by.js';
import type { Label } from '../../../contract/label.js';
import { splitCause } from '../../../contract/task.js';
import { commonest } from '../../statistics/summaries.js';
import type { CaseProfile } from '../profile/profile-case.js';

const FOLDS = 5;

export type Feature = (profile: CaseProfile) => string | number;

/** Answers each case with a rule learnt from other families only. */
export function crossValidate<T>(
  cases: readonly CaseProfile[],
  learn: (training: CaseProfile[]) => (profile: CaseProfile) => T,
): T[] {
  const families = [...new Set(cases.map(({ label }) => label.family))]
    .map((family) => [sha256(family), family])
    .sort();
  const folds = new Map(families.map(([, family], i) => [family, i % FOLDS]));
  const rules = Array.from({ length: FOLDS }, (_, fold) =>
    learn(cases.filter(({ label }) => folds.get(label.family) !== fold)),
  );
  return cases.flatMap((profile) => {
    const rule = rules[folds.get(profile.label.family) ?? 0];
    return rule ? [rule(profile)] : [];
  });
}

/** Picks the feature along which neighbours most often share a target, and answers with a case's neighbours along it. */
export function learnNeighbours(
  training: readonly CaseProfile[],
  features: readonly Feature[],
  targetOf: (label: Label) => string | null,
): (profile: CaseProfile) => string | null | undefined {
  // Ties are broken by a hash, or a feature with one value would borrow whatever the index's order tells.
  const mixed = training
    .map((profile) => ({ profile, key: sha256(profile.label.case_id) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  const [best] = features
    .map((feature) => {
      const line = mixed
        .map(({ profile }) => ({
          value: feature(profile),
          target: targetOf(profile.label),
          family: profile.label.family,
        }))
        .sort((a, b) => Number(a.value > b.value) - Number(a.value < b.value));
      const agreeing = line.filter(
        ({ target, family }, i) => line[i + 1]?.target === target && line[i + 1]?.family !== family,
      );
      return { feature, line, agreements: agreeing.length };
    })
    .sort((a, b) => b.agreements - a.agreements);
  const stops = Array.from(
    groupBy(best?.line ?? [], ({ value }) => value),
    ([value, points]) => ({ value, target: commonest(points.map(({ target }) => target)) }),
  );
  return (profile) => {
    const value = best?.feature(profile) ?? 0;
    return (stops.find((stop) => stop.value >= value) ?? stops.at(-1))?.target;
  };
}

/** The allowed causes that fit a guessed fault and component, or else the first of them that any cause fits. */
export function causesLike(
  { task }: CaseProfile,
  ...wishes: [part: 'fault' | 'component', value: string | null | undefined][]
): string[] {
  return wishes.reduce((causes, [part, value]) => {
    const fitting = causes.filter((id) => splitCause(id, task.faults)[part] === value);
    return fitting.length > 0 ? fitting : causes;
  }, task.allowed_causes);
}
