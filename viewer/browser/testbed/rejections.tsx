import type { CheckName } from '../../../contract/case-record.js';
import type { TestbedFacts } from '../../site-data.js';
import { count } from '../format.js';
import { Choice } from '../parts/filters.js';
import { PlainTable } from '../parts/plain-table.js';
import { Section } from '../parts/section.js';
import { Tally } from '../parts/tally.js';
import { useRoute } from '../route.js';

const MAX_LISTED = 500;
const MEANINGS: Record<CheckName, string> = {
  baseline: 'The system was not healthy before the fault.',
  effect: 'The fault did not show at its target.',
  impact: 'No user journey felt it.',
  cause: 'The journeys suffered without the fault too.',
  label: 'Another cause fitted as well.',
  answerable: 'The agent’s evidence could not settle it.',
  recovery: 'The system did not heal.',
};

export function Rejections({ rejections }: TestbedFacts) {
  const { params } = useRoute();
  if (!rejections)
    return <p class="card empty">Rejected scenarios are kept in the testbed’s hidden half, which was not at hand.</p>;
  const { reasons, scenarios } = rejections;
  const total = reasons.reduce((sum, { scenarios }) => sum + scenarios, 0);
  if (total === 0) return <p class="card empty">No scenario was rejected.</p>;
  const matching = (field: 'reason' | 'fault') => (row: Record<typeof field, string | null>) =>
    !params.has(field) || row[field] === params.get(field);
  const listed = scenarios?.filter(matching('reason')).filter(matching('fault'));
  return (
    <>
      <Section
        title={`${count(total, 'scenario')} failed a check`}
        note="Each is counted under the first check that it failed."
      >
        <PlainTable
          header={['Check', 'What went wrong', 'Scenarios']}
          rows={reasons.map(({ reason, scenarios }) => [
            <b key="reason">{reason}</b>,
            MEANINGS[reason],
            <Tally key="share" share={scenarios / total} text={scenarios} />,
          ])}
        />
      </Section>
      {listed ? (
        <Section
          title="The scenarios"
          note={
            listed.length > MAX_LISTED &&
            `The first ${MAX_LISTED} of ${listed.length}. Choose a check or a fault to see others.`
          }
          controls={
            <span class="controls">
              <Choice param="reason" label="Check" any="Any check" options={reasons.map(({ reason }) => reason)} />
              <Choice
                param="fault"
                label="Fault"
                any="Any fault"
                options={[...new Set(scenarios?.flatMap(({ fault }) => fault ?? []))].sort()}
              />
            </span>
          }
        >
          <PlainTable
            header={['Check', 'Fault', 'Target', 'System', 'Difficulty', 'What was found']}
            rows={listed
              .slice(0, MAX_LISTED)
              .map((row) => [row.reason, row.fault ?? 'none', row.component, row.system, row.difficulty, row.detail])}
          />
        </Section>
      ) : (
        <p class="notice">
          A rejected scenario is drawn again with the same fault, so its details hint at a kept case’s label.{' '}
          <code>--reveal</code> lists them.
        </p>
      )}
    </>
  );
}
