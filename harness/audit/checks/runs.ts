import { groupBy } from '../../../contract/group-by.js';
import { percent } from '../../../contract/percent.js';
import type { MarkedRun } from '../../scoring/marks.js';
import { accuracyOf } from '../../scoring/measure.js';
import { found, notApplicable, type Outcome, outcome } from '../findings.js';

const SATURATED_ACCURACY = 0.9;
const SATURATED_SHARE_OF_CASES = 0.5;

/** The cases in which every attempt of every run was right, or was wrong. A gap or a missing case is neither. */
export function unanimousCases(runs: readonly MarkedRun[]): { common: number; passed: string[]; failed: string[] } {
  const attempted = runs.flatMap(({ cases }) => cases.filter(({ attempts }) => attempts.length > 0));
  const common = [...groupBy(attempted, ({ label }) => label.case_id)].filter(
    ([, marked]) => marked.length === runs.length,
  );
  const always = (right: boolean) =>
    common.flatMap(([id, marked]) =>
      marked.every(({ attempts }) => attempts.every((it) => it.right === right)) ? [id] : [],
    );
  return { common: common.length, passed: always(true), failed: always(false) };
}

export function checkRuns(runs: readonly MarkedRun[]): Outcome {
  if (runs.length === 0) return notApplicable('No runs were given.');
  const { common, passed, failed } = unanimousCases(runs);
  if (common === 0) return notApplicable('The runs have no case in common. Give runs of one partition.');
  const labels = new Map(runs.flatMap(({ cases }) => cases.map(({ label }) => [label.case_id, label])));
  const listed = (ids: string[]) => ids.map((caseId) => ({ caseId, detail: labels.get(caseId)?.cause_id ?? '' }));
  const signs = runs.flatMap(({ cases, testbed, run }) => {
    const accuracy = accuracyOf(cases, testbed.benchmark).estimate ?? 0;
    return accuracy >= SATURATED_ACCURACY ? [{ detail: `${run.record.agent.name} scores ${percent(accuracy)}` }] : [];
  });
  if (runs.length > 1 && passed.length >= SATURATED_SHARE_OF_CASES * common) {
    signs.push({ detail: `every agent passes ${passed.length} of ${common} cases` });
  }
  return outcome(
    `Of ${common} cases common to ${runs.length} runs, every agent fails ${failed.length} and passes ${passed.length}.`,
    found('warn', 'Every agent fails some cases. Read them for a wrong label or missing evidence.', listed(failed)),
    found('warn', 'Every agent passes some cases. Read them for a giveaway.', listed(passed)),
    found('warn', 'The testbed is close to saturation, and may not tell better agents apart.', signs),
  );
}
