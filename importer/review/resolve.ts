import type { Provenance, Verdict } from '../../contract/collected.js';
import type { Label } from '../../contract/label.js';
import { type FaultNote, splitCause } from '../../contract/task.js';

/** Each reviewer's last word, of verdicts on one case. */
export function latestVerdicts(verdicts: Verdict[]): Verdict[] {
  return [...new Map(verdicts.filter(({ ruling }) => !ruling).map((verdict) => [verdict.reviewer, verdict])).values()];
}

/**
 * A label as its reviews leave it. The source's cause stands until a ruling replaces it. It is unresolved while a
 * reviewer, since then, neither names nor accepts it. An alternative counts once every such reviewer allows it.
 */
export function resolve(
  label: Label,
  given: Pick<Provenance, 'cause_id' | 'accepted'>,
  all: Verdict[],
  faults: FaultNote[],
): Label {
  const verdicts = all.filter(({ case_id }) => case_id === label.case_id);
  const ruledAt = verdicts.findLastIndex(({ ruling }) => ruling);
  const standing = verdicts[ruledAt] ?? given;
  const cause = standing.cause_id ?? given.cause_id;
  const allowed = latestVerdicts(verdicts.slice(ruledAt + 1)).map(({ cause_id, accepted }) =>
    cause_id === null ? [] : [cause_id, ...accepted],
  );
  const agreed = (allowed[0] ?? []).filter((id) => allowed.every((ids) => ids.includes(id)));
  const unresolved = allowed.some((ids) => ![cause, ...standing.accepted].some((id) => ids.includes(id)));
  const accepted = [...new Set([...standing.accepted, ...(unresolved ? [] : agreed)])].filter((id) => id !== cause);
  const { accepted: _accepted, unresolved: _unresolved, ...plain } = label;
  return {
    ...plain,
    cause_id: cause,
    ...splitCause(cause, faults),
    ...(accepted.length > 0 && { accepted: accepted.sort() }),
    ...(unresolved && { unresolved }),
  };
}
