import type { RunSummary } from '../../site-data.js';
import type { Column } from '../download.js';
import type { BoardProps, NamedRow } from './board.js';
import { failureColumns } from './failure-columns.js';
import { headlineOf } from './headline.js';
import { measuresOf } from './measures.js';

/** The ranking, the other measures and the failures, as columns of a CSV file. Shares are from 0 to 1. */
export function boardColumns({ board, rows }: BoardProps, runs: RunSummary[]): Column<NamedRow>[] {
  const namesOf = (places: number[]) => places.map((run) => runs[run]?.name).join(', ');
  const headline = headlineOf(board);
  const columns: Column<NamedRow>[] = [
    ['Rank', ({ rank }) => rank],
    ['Agent', ({ name }) => name],
    ['Cases', ({ score }) => score.cases],
    [headline.title, (row) => headline.of(row).estimate],
    ['Low', (row) => headline.of(row).low],
    ['High', (row) => headline.of(row).high],
    ['Tied with', ({ tiedWith }) => namesOf(tiedWith)],
    ['Right component', ({ score }) => score.component_accuracy.estimate],
    ['Cost per case (USD)', ({ score }) => score.cost.per_case_usd.estimate],
    ['Time per case (ms)', ({ score }) => score.latency.mean_ms.estimate],
    ['Gaps', ({ score }) => score.gaps.count],
    ['Unranked', ({ score }) => score.unranked],
    ['Unisolated', ({ run }) => (runs[run]?.unisolated ? 'yes' : 'no')],
  ];
  if (board.protocol.live) columns.push(['Exact cause', ({ score }) => score.accuracy.estimate]);
  for (const { title, unit, of } of measuresOf(rows))
    columns.push([unit ? `${title} (${unit})` : title, (row) => of(row).value]);
  for (const { param, title, of } of failureColumns(rows))
    columns.push([`${param === 'blamed' ? 'Blamed' : 'The cause'}: ${title.toLowerCase()}`, (row) => of(row) ?? null]);
  return columns;
}
