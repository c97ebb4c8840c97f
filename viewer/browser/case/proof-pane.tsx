import type { CheckResult } from '../../../contract/case-record.js';
import { clock } from '../format.js';
import { Mark } from '../parts/mark.js';
import { PlainTable } from '../parts/plain-table.js';
import type { PaneProps } from './incident.js';
import { detailInWords, PROOFS, settingsInWords } from './proof-words.js';

const TITLES: Record<string, string> = { time: 'When', action: 'Step', instances: 'On', settings: 'Settings' };

function Check({ check, passed, detail }: CheckResult) {
  const { lead, conditions } = detailInWords(detail);
  return (
    <li>
      <Mark outcome={passed ? 'right' : 'wrong'} text={check} said={passed ? 'holds' : 'fails'} />
      <div>
        {lead}
        <ul class="conditions">
          {conditions.map((condition, i) => (
            <li key={i}>{condition}</li>
          ))}
        </ul>
      </div>
    </li>
  );
}

function cellText(field: string, value: unknown): string {
  return field === 'time' && Date.parse(String(value))
    ? clock(Date.parse(String(value)))
    : settingsInWords(value ?? '');
}

export function ProofPane({ truth }: PaneProps) {
  if (!truth?.record) {
    const reason =
      truth?.label.origin === 'collected'
        ? 'This case was collected, so none of the checks were made.'
        : 'The checks are in the testbed’s hidden half, which was not at hand.';
    return <p class="empty">{truth ? reason : 'Reveal the cause to see its proof.'}</p>;
  }
  const { proof, checks, injection } = truth.record;
  const fields = [...new Set(injection.flatMap(Object.keys))];
  return (
    <div class="scrolls prose">
      <p class="muted">{PROOFS[proof]}</p>
      <ol class="checks">
        {checks.map((result) => (
          <Check key={result.check} {...result} />
        ))}
      </ol>
      {injection.length > 0 && <h3>What was injected</h3>}
      {injection.length > 0 && (
        <PlainTable
          header={fields.map((field) => TITLES[field] ?? field)}
          rows={injection.map((step) => fields.map((field) => cellText(field, step[field])))}
        />
      )}
    </div>
  );
}
