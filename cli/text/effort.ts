import type { Curve } from '../../api/curve.js';
import type { Score } from '../../harness/scoring/score.js';
import type { Estimate } from '../../harness/statistics/interval.js';
import { table } from '../terminal.js';
import { amount, bounds, dollars, figure, paragraphs } from './figures.js';

type Named = { name: string; score: Score };
type Column = [heading: string, read: (score: Score) => Estimate | undefined, format?: (value: number) => string];

const PER_CORRECT: Column[] = [
  ['Calls', ({ effort }) => effort.calls_per_correct, amount],
  ['Tokens', ({ effort }) => effort.tokens_per_correct, amount],
  ['Cost', ({ cost }) => cost.per_correct_usd, dollars],
];

/** A column with nothing in it is left out, and so is a table with no column. */
function estimates(title: string, rows: Named[], columns: Column[]): string | undefined {
  const shown = columns.filter(([, read]) => rows.some(({ score }) => (read(score)?.estimate ?? null) !== null));
  const cell = (score: Score, [, read, format]: Column) => {
    const found = read(score);
    return found && found.estimate !== null ? `${figure(found.estimate, format)} (${bounds(found, format)})` : '-';
  };
  const lines = rows.map(({ name, score }) => [name, ...shown.map((column) => cell(score, column))]);
  return shown.length > 0 ? table([[title, ...shown.map(([heading]) => heading)], ...lines]) : undefined;
}

export const effortText = (rows: Named[]) => estimates('For a correct answer', rows, PER_CORRECT);

export function hopsText(rows: Named[]): string | undefined {
  const names = new Set(rows.flatMap(({ score }) => score.breakdowns.hops?.map(({ name }) => name) ?? []));
  const accuracyAt = (hops: string) => (score: Score) =>
    score.breakdowns.hops?.find(({ name }) => name === hops)?.accuracy;
  return estimates(
    'Accuracy by hops',
    rows,
    [...names].sort().map((hops) => [hops, accuracyAt(hops)]),
  );
}

export function curveText({ points }: Curve): string {
  const rows = points.map(({ max_tool_calls, score }) => ({ name: `${max_tool_calls}`, score }));
  return paragraphs(
    estimates('Calls allowed', rows, [
      ['Accuracy', ({ accuracy }) => accuracy],
      ['Harm avoided', ({ harm_avoided }) => harm_avoided],
      ['Calls per case', ({ effort }) => effort.calls_per_case, amount],
    ]),
    effortText(rows),
    rows
      .flatMap(({ name, score }) =>
        score.complete ? [] : `The run with ${name} calls is incomplete: ${score.unranked}.`,
      )
      .join('\n'),
  );
}
