import type { Task } from '../../../contract/task.js';
import { clock, count, duration } from '../format.js';
import { Facts } from '../parts/facts.js';
import { Mark } from '../parts/mark.js';
import { here, useRoute } from '../route.js';
import { at, NO_FILTERS, toEntity } from './focus.js';
import { guessOf, markGuess, readGuess } from './guess.js';
import type { PaneProps, Truth } from './incident.js';
import { PROOFS } from './proof-words.js';

const OUTCOMES = { right: 'right', 'right component': 'mixed', wrong: 'wrong' } as const;

function Guess({ task, guess, accepted }: { task: Task; guess: string; accepted: string[] }) {
  const cause = readGuess(task, guess);
  if (!cause) return <Mark outcome="gap" said="not understood" text={guess} />;
  const said = markGuess(task, cause, accepted);
  return <Mark outcome={OUTCOMES[said]} said={said} text={said === 'right component' ? `${cause}: ${said}` : cause} />;
}

/** The answer in one line, above the evidence. */
export function Verdict(pane: PaneProps & { truth: Truth }) {
  const { incident, truth } = pane;
  const guess = guessOf(incident.task, useRoute().params).trim();
  const { label, onsetMs, record, accepted, story } = truth;
  const note = incident.task.faults.find(({ id }) => id === label.fault);
  return (
    <section class="card verdict" aria-label="The cause">
      <div class="grow">
        <h2>
          {label.component === null ? (
            'No fault'
          ) : (
            <a href={here({ ...NO_FILTERS, tab: 'metrics', component: label.component })}>{label.cause_id}</a>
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
          ['Your diagnosis', guess && <Guess key="guess" task={incident.task} guess={guess} accepted={accepted} />],
          [
            'Onset',
            onsetMs !== undefined && (
              <span key="onset">
                <a href={here(at(pane, onsetMs))}>{clock(onsetMs)}</a>, {duration(incident.reportedMs - onsetMs)} before
                the report
              </span>
            ),
          ],
          [
            'Site',
            label.site && (
              <a key="site" href={here(story ? { tab: 'chain' } : toEntity(incident, label.site))}>
                {label.site}, {label.hops ? `${count(label.hops, 'hop')} away` : 'no hop away'}
              </a>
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
