import type { Review } from '../../api/review.js';
import { percent } from '../../contract/percent.js';
import { table } from '../terminal.js';

function withAlternatives(cause: string | null, accepted: string[]): string {
  return `${cause ?? 'unsure'}${accepted.length > 0 ? ` (or ${accepted.join(', ')})` : ''}`;
}

export function reviewText({ entered, cases, agreement }: Review): string {
  const disputed = cases.filter(({ verdicts, source_cause_id }) =>
    verdicts.some(({ cause_id }) => cause_id !== source_cause_id),
  );
  const unresolved = cases.filter(({ status }) => status === 'unresolved').length;
  const pairs = agreement.map((pair) => [
    pair.reviewers.join(' and '),
    pair.cases,
    percent(pair.agreement ?? 0, 0),
    pair.kappa?.toFixed(2) ?? 'undefined',
  ]);
  const history = ({ case_id, source_cause_id, verdicts }: Review['cases'][number]) => [
    [case_id, 'the source', source_cause_id],
    ...verdicts.map(({ reviewer, ruling, cause_id, accepted, note }) => [
      '',
      ruling ? `${reviewer}, ruling` : reviewer,
      withAlternatives(cause_id, accepted),
      note ?? '',
    ]),
  ];
  return [
    entered > 0 && `Entered ${entered} ${entered === 1 ? 'verdict' : 'verdicts'}.`,
    table([
      ['Case', 'Name', 'Verdicts', 'Status', 'Label'],
      ...cases.map((item) => [
        item.case_id,
        item.name,
        item.verdicts.length,
        item.status,
        withAlternatives(item.cause_id, item.accepted),
      ]),
    ]),
    disputed.length > 0 && `Disagreements:\n${table(disputed.flatMap(history))}`,
    pairs.length > 0
      ? table([['Reviewers', 'Cases', 'Agreement', "Cohen's κ"], ...pairs])
      : 'No case has two reviewers yet, so there is no agreement to show.',
    unresolved > 0 &&
      `${unresolved} unresolved, and left out of scores. Settle a case with --case, --reviewer, --cause and --ruling.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
