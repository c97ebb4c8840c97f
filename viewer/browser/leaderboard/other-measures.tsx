import type { Estimate } from '../../../harness/statistics/interval.js';
import { dollars, duration, percent } from '../format.js';
import { Section } from '../parts/section.js';
import type { Params } from '../route.js';
import { type BoardProps, casesLink, intervalText, type NamedRow } from './board.js';

interface Measure {
  title: string;
  unit?: string;
  /** Picks out the cases that the figure counts. Without it, the figure is no link. */
  filter?: Params;
  of: (row: NamedRow) => { value: number | null; text: string; note?: string };
}

function share(estimate: Estimate | undefined) {
  const value = estimate?.estimate ?? null;
  return { value, text: percent(value), ...(estimate && value !== null && { note: intervalText(estimate) }) };
}

const figure = (value: number | null, show: (value: number | null) => string = String) => ({
  value,
  text: show(value),
});

const MEASURES: Measure[] = [
  { title: 'On faults alone', filter: { faulty: 1, outcome: 'right' }, of: ({ score }) => share(score.fault_accuracy) },
  { title: 'Top 3', filter: { outcome: 'top3' }, of: ({ score }) => share(score.top_3) },
  { title: 'Avg@5', filter: { outcome: 'top5' }, of: ({ score }) => share(score.avg_5) },
  { title: 'False alarms', filter: { outcome: 'alarm' }, of: ({ score }) => share(score.false_alarm_rate) },
  {
    title: 'Missed incidents',
    filter: { faulty: 1, outcome: 'silent' },
    of: ({ score }) => share(score.missed_incident_rate),
  },
  {
    title: 'Explanations',
    filter: {},
    of: ({ score: { explanations } }) => ({
      ...share(explanations.judge?.overall),
      ...(explanations.judge?.calibrated === false && { note: 'uncalibrated judge' }),
    }),
  },
  {
    title: 'No valid answer',
    filter: { outcome: 'failed' },
    of: ({ score: { statuses: s } }) => figure(s.invalid + s.absent + s.timeout + s.limit + s.crashed),
  },
  {
    title: 'Cost per right answer',
    unit: 'USD',
    filter: { outcome: 'right' },
    of: ({ score }) => figure(score.cost.per_correct_usd.estimate, dollars),
  },
  { title: 'Median time', unit: 'ms', filter: {}, of: ({ score }) => figure(score.latency.p50_ms, duration) },
  { title: 'Runs on test', of: ({ test_runs }) => figure(test_runs) },
];

export const measuresOf = (rows: NamedRow[]) => MEASURES.filter(({ of }) => rows.some((row) => of(row).value !== null));

export function OtherMeasures({ board, rows }: BoardProps) {
  const measures = measuresOf(rows);
  const secret = rows.some(({ secretCases }) => secretCases > 0);
  return (
    <Section
      title="Other measures"
      note={`Each answers its own question. None changes the ranking.${secret ? ' One that describes too few secret cases is left out.' : ''}`}
    >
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
                    <a href={filter && casesLink(board, row, filter, of(row).value)}>{of(row).text}</a>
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
