import { clock, duration } from '../format.js';
import { Facts } from '../parts/facts.js';
import { Mark } from '../parts/mark.js';
import { PlainTable } from '../parts/plain-table.js';
import { here } from '../route.js';
import { type Incident, type PaneProps, secondsIn, type Truth } from './incident.js';

const PROOFS = {
  control: 'The same scenario was run without the fault. That control is the dashed line in the charts.',
  removal: 'There is no exact control in containers. The breach began with the fault and ended with its removal.',
  'no-fault': 'No fault was injected, and the journeys met their objectives throughout.',
};

/** The answer in one line, above the evidence. */
export function Verdict({ incident, truth, guess }: { incident: Incident; truth: Truth; guess: string | null }) {
  const { label, onsetMs, record, accepted } = truth;
  const note = incident.task.faults.find(({ id }) => id === label.fault);
  return (
    <section class="card verdict" aria-label="The cause">
      <div class="grow">
        <h2>
          {label.component === null ? (
            'No fault'
          ) : (
            <a href={here({ tab: 'metrics', component: label.component, metric: null })}>{label.cause_id}</a>
          )}
        </h2>
        <p class="muted">
          {note?.description ??
            (record ? PROOFS[record.proof] : label.origin === 'collected' && 'The label is the source’s.')}
        </p>
      </div>
      <Facts
        inline
        facts={[
          [
            'Your diagnosis',
            guess && <Mark key="guess" outcome={accepted.includes(guess) ? 'right' : 'wrong'} text={guess} />,
          ],
          [
            'Onset',
            onsetMs !== undefined && (
              <span key="onset">
                <a href={here({ t: secondsIn(incident, onsetMs) })}>{clock(onsetMs)}</a>,{' '}
                {duration(incident.reportedMs - onsetMs)} before the report
              </span>
            ),
          ],
          ['Category', label.category],
          ['Difficulty', label.difficulty],
          [
            'Checks',
            record && (
              <a key="checks" href={here({ tab: 'proof' })}>
                {record.checks.filter(({ passed }) => passed).length} of {record.checks.length} hold
              </a>
            ),
          ],
        ]}
      />
    </section>
  );
}

function settingText(name: string, value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(4)));
  if (name === 'time' && Date.parse(String(value))) return clock(Date.parse(String(value)));
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  const parts = Object.entries(value).map(
    ([key, part]) => `${Array.isArray(value) ? '' : `${key}: `}${settingText(key, part)}`,
  );
  return parts.join(', ');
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
        {checks.map(({ check, passed, detail }) => (
          <li key={check}>
            <Mark outcome={passed ? 'right' : 'wrong'} text={check} said={passed ? 'holds' : 'fails'} />
            <span>{detail}</span>
          </li>
        ))}
      </ol>
      {injection.length > 0 && <h3>What was injected</h3>}
      {injection.length > 0 && (
        <PlainTable
          header={fields}
          rows={injection.map((step) => fields.map((field) => settingText(field, step[field])))}
        />
      )}
    </div>
  );
}
