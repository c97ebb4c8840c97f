import type { Estimate } from '../../../harness/statistics/interval.js';
import { dollars, duration, MISSING, percent } from '../format.js';
import { Section } from '../parts/section.js';
import type { Params } from '../route.js';
import { type BoardProps, casesLink, intervalText, type NamedRow } from './board.js';

interface Measure {
  title: string;
  /** Picks out the cases behind the figure. */
  filter?: Params;
  of: (row: NamedRow) => { text: string; note?: string };
}

function share(estimate: Estimate | undefined) {
  return estimate && estimate.estimate !== null
    ? { text: percent(estimate.estimate), note: intervalText(estimate) }
    : { text: MISSING };
}

const MEASURES: Measure[] = [
  { title: 'On faults alone', filter: { faulty: 1 }, of: ({ score }) => share(score.fault_accuracy) },
  { title: 'Top 3', of: ({ score }) => share(score.top_3) },
  { title: 'Avg@5', of: ({ score }) => share(score.avg_5) },
  {
    title: 'False alarms',
    filter: { category: 'none', outcome: 'wrong' },
    of: ({ score }) => share(score.false_alarm_rate),
  },
  {
    title: 'Missed incidents',
    filter: { faulty: 1, outcome: 'silent' },
    of: ({ score }) => share(score.missed_incident_rate),
  },

  {
    title: 'Explanations',
    of: ({ score: { explanations } }) => ({
      ...share(explanations.judge?.overall),
      ...(explanations.judge?.calibrated === false && { note: 'uncalibrated judge' }),
    }),
  },
  {
    title: 'No valid answer',
    filter: { outcome: 'failed' },
    of: ({ score: { statuses: s } }) => ({ text: String(s.invalid + s.absent + s.timeout + s.limit + s.crashed) }),
  },
  {
    title: 'Cost per right answer',
    filter: { outcome: 'right' },
    of: ({ score }) => ({ text: dollars(score.cost.per_correct_usd.estimate) }),
  },
  { title: 'Median time', of: ({ score }) => ({ text: duration(score.latency.p50_ms) }) },
  { title: 'Runs on test', of: ({ test_runs }) => ({ text: String(test_runs) }) },
];

export function OtherMeasures({ board, rows }: BoardProps) {
  const measures = MEASURES.filter(({ of }) => rows.some((row) => of(row).text !== MISSING));
  return (
    <Section title="Other measures" note="Each answers its own question. None changes the ranking.">
      <div class="scrolls">
        <table class="measures">
          <thead>
            <tr>
              <th>Agent</th>
              {measures.map(({ title }) => (
                <th key={title} class="end">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.run}>
                <th scope="row">{row.name}</th>
                {measures.map(({ title, filter, of }) => (
                  <td key={title} class="end">
                    <a href={casesLink(board, row, filter)}>{of(row).text}</a>
                    <small>{of(row).note}</small>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
