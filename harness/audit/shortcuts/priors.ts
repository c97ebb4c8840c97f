import { groupBy } from '../../../contract/group-by.js';
import { NO_FAULT, splitCause } from '../../../contract/task.js';
import type { PublicTestbed } from '../../../contract/testbed.js';
import { frequency } from '../../agents/built-in/frequency.js';
import type { CaseProfile } from '../profile/profile-case.js';
import { caseWeights, markOf, type Trial, type Weights } from './significance.js';

/** The best single answer in hindsight: one cause, or always the first or the last on the list. */
export function constantTrial(cases: readonly CaseProfile[], categories: Weights): Trial {
  const weights = caseWeights(cases, categories);
  const rules: ((profile: CaseProfile) => string[])[] = [
    ...[...new Set(cases.map(({ label }) => label.cause_id))].map((id) => () => [id]),
    ({ task }) => task.allowed_causes.slice(0, 1),
    ({ task }) => task.allowed_causes.slice(-1),
    ({ task }) => task.allowed_causes.filter((id) => id !== NO_FAULT).slice(0, 1),
  ];
  let best = { score: -1, marks: [] as number[] };
  for (const rule of rules) {
    const marks = cases.map((profile) => markOf(rule(profile), profile.label));
    const score = marks.reduce((sum, mark, i) => sum + mark * (weights[i] ?? 0), 0);
    if (score > best.score) best = { score, marks };
  }
  const pickedFrom = new Set(cases.flatMap(({ task }) => task.allowed_causes)).size + 3;
  return {
    id: 'constant',
    title: 'The best constant answer',
    reads_evidence: false,
    cases,
    marks: best.marks,
    pickedFrom,
  };
}

export function frequencyTrial(cases: readonly CaseProfile[], testbed: PublicTestbed): Trial {
  const priors = frequency.study?.(testbed) ?? {};
  const marks = cases.map(({ label }) =>
    markOf([frequency.diagnose(testbed.evidence(label.case_id), { repeat: 0, priors }).cause_id], label),
  );
  return { id: 'frequency', title: 'What was most often the cause in validation', reads_evidence: false, cases, marks };
}

/**
 * No family crosses partitions, so a cause seen in validation is not that system's answer in test. This strikes
 * those out, and picks the cause that is left with the most of its category's weight.
 */
export function rulingOutTrial(
  cases: readonly CaseProfile[],
  open: readonly CaseProfile[],
  categories: Weights,
): Trial {
  const seen = groupBy(open, ({ system }) => system);
  const marks = cases.map(({ label, task, system }) => {
    const struck = new Set(seen.get(system)?.map((profile) => profile.label.cause_id));
    const categoryOf = new Map(task.faults.map(({ id, category }) => [id, category]));
    const left = groupBy(
      task.allowed_causes.filter((id) => id !== NO_FAULT && !struck.has(id)),
      (id) => categoryOf.get(splitCause(id, task.faults).fault ?? '') ?? '',
    );
    const [likeliest = []] = [...left]
      .map(([category, ids]) => ({ ids, chance: (categories[category] ?? 0) / ids.length }))
      .sort((a, b) => b.chance - a.chance)
      .map(({ ids }) => ids);
    return markOf(likeliest, label);
  });
  return { id: 'ruling-out', title: "Ruling out validation's causes", reads_evidence: false, cases, marks };
}
