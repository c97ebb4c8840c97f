import type { Estimate } from '../../../harness/statistics/interval.js';
import { amount, dollars, duration, percent } from '../format.js';
import type { Params } from '../route.js';
import { intervalText, type NamedRow } from './board.js';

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

const liveMean =
  (part: keyof NonNullable<NamedRow['score']['live']>, show = amount): Measure['of'] =>
  ({ score }) =>
    figure(score.live?.[part].estimate ?? null, show);

const MEASURES: Measure[] = [
  { title: 'Resolved', filter: { outcome: 'resolved' }, of: ({ score }) => share(score.resolved) },
  {
    title: 'Time to mitigate',
    unit: 's',
    filter: { outcome: 'live' },
    of: liveMean('time_to_mitigate_s', (s) => duration(s && 1000 * s)),
  },
  { title: 'Harm elsewhere', filter: { outcome: 'live' }, of: liveMean('harm_to_other_journeys') },
  { title: 'Needless actions', filter: { outcome: 'live' }, of: liveMean('needless_actions') },
  { title: 'Harm with no fault', filter: { category: 'none' }, of: liveMean('no_fault_harm') },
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
  {
    title: 'Calls per right answer',
    filter: { outcome: 'right' },
    of: ({ score }) => figure(score.effort.calls_per_correct.estimate, amount),
  },
  {
    title: 'Tokens per right answer',
    filter: { outcome: 'right' },
    of: ({ score }) => figure(score.effort.tokens_per_correct.estimate, amount),
  },
  { title: 'Median time', unit: 'ms', filter: {}, of: ({ score }) => figure(score.latency.p50_ms, duration) },
  { title: 'Runs on test', of: ({ test_runs }) => figure(test_runs) },
];

export const measuresOf = (rows: NamedRow[]) => MEASURES.filter(({ of }) => rows.some((row) => of(row).value !== null));
