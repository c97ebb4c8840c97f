import type { RunSummary } from '../../site-data.js';
import type { Column } from '../download.js';
import type { NamedRow } from './board.js';
import { measuresOf } from './other-measures.js';

/** The ranking and the other measures, as columns of a CSV file. Shares are from 0 to 1. */
export function boardColumns(rows: NamedRow[], runs: RunSummary[]): Column<NamedRow>[] {
  const namesOf = (places: number[]) => places.map((run) => runs[run]?.name).join(', ');
  const columns: Column<NamedRow>[] = [
    ['Rank', ({ rank }) => rank],
    ['Agent', ({ name }) => name],
    ['Cases', ({ score }) => score.cases],
    ['Exact cause', ({ score }) => score.accuracy.estimate],
    ['Low', ({ score }) => score.accuracy.low],
    ['High', ({ score }) => score.accuracy.high],
    ['Tied with', ({ tiedWith }) => namesOf(tiedWith)],
    ['Right component', ({ score }) => score.component_accuracy.estimate],
    ['Cost per case (USD)', ({ score }) => score.cost.per_case_usd.estimate],
    ['Time per case (ms)', ({ score }) => score.latency.mean_ms.estimate],
    ['Gaps', ({ score }) => score.gaps.count],
    ['Unranked', ({ score }) => score.unranked],
    ['Unisolated', ({ run }) => (runs[run]?.unisolated ? 'yes' : 'no')],
  ];
  for (const { title, unit, of } of measuresOf(rows))
    columns.push([unit ? `${title} (${unit})` : title, (row) => of(row).value]);
  return columns;
}
