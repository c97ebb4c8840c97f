import { mean, quantile, sum } from '../../../contract/averages.js';
import { groupBy } from '../../../contract/group-by.js';
import { standardDeviation } from '../../statistics/summaries.js';
import { badRequest, type Deadline, Unsupported } from '../api.js';
import { child, first, type Syntax, within } from '../syntax.js';
import { durationUs, SECOND_US } from '../times.js';
import { labelFilterOf, READERS, valueIn } from './label-filters.js';
import { type Row, rowsOf } from './pipeline.js';
import { keyOf, type Labels, type Stream } from './streams.js';

const MOST_POINTS = 5_000_000;

/** It has a value at some of the query's steps, by their numbers. */
export interface Series {
  labels: Labels;
  values: Map<number, number>;
}

export interface Evaluation {
  streams: Stream[];
  stepsUs: number[];
  deadline: Deadline;
}

export const AGGREGATES: Record<string, (values: number[]) => number> = {
  sum,
  avg: mean,
  count: (values) => values.length,
  min: (values) => values.reduce((a, b) => Math.min(a, b)),
  max: (values) => values.reduce((a, b) => Math.max(a, b)),
  stddev: standardDeviation,
  stdvar: (values) => standardDeviation(values) ** 2,
  first: (values) => values[0] as number,
  last: (values) => values.at(-1) as number,
};

export function keeping(names: string[], keeps: boolean): (labels: Labels) => Labels {
  return (labels) => Object.fromEntries(Object.entries(labels).filter(([name]) => names.includes(name) === keeps));
}

/** Undefined where there is no `by` or `without`. */
export function groupingOf(node: Syntax): ReturnType<typeof keeping> | undefined {
  const grouping = child(node, 'Grouping');
  return (
    grouping &&
    keeping(
      within(grouping, 'Identifier').map(({ text }) => text),
      Boolean(child(grouping, 'By')),
    )
  );
}

/** Gives a row's value, or nothing if it is to be left out. */
function unwrapperOf(unwrap: Syntax): (row: Row) => number | undefined {
  const inner = child(unwrap, 'UnwrapExpr');
  if (inner) {
    const [read, test] = [unwrapperOf(inner), labelFilterOf(child(unwrap, 'LabelFilter') as Syntax)];
    return (row) => {
      const value = read(row);
      return test(row.labels) ? value : undefined;
    };
  }
  const name = `${child(unwrap, 'Identifier')?.text}`;
  const conversion = child(unwrap, 'ConvOp')?.text;
  const read = conversion === 'bytes' ? READERS.bytes : conversion ? READERS.duration : READERS.number;
  return ({ labels }) => {
    const text = valueIn(labels, name);
    delete labels[name];
    if (text && Number.isNaN(read(text))) labels.__error__ ??= 'SampleExtractionErr';
    return text ? read(text) : undefined;
  };
}

function reducerOf(node: Syntax, unwrapped: boolean, rangeS: number): (values: number[]) => number {
  const operation = first(node).text;
  const stem = operation.replace('_over_time', '');
  if (stem === 'rate_counter' || stem === 'absent') throw new Unsupported(`${operation}()`);
  if (stem !== 'rate' && ['count', 'bytes', 'bytes_rate'].includes(stem) === unwrapped)
    throw badRequest(`parse error : invalid aggregation ${operation} ${unwrapped ? 'with' : 'without'} unwrap`);
  if (stem.endsWith('rate')) return (values) => sum(values) / rangeS;
  if (stem === 'quantile') return (values) => quantile(values, Number(child(node, 'Number')?.text));
  return AGGREGATES[stem] ?? sum;
}

/** `summedBy` is the grouping of a sum around it. Applied here, it spares a series for each line. */
export function rangeAggregation(
  node: Syntax,
  { streams, stepsUs, deadline }: Evaluation,
  summedBy?: (labels: Labels) => Labels,
): Series[] {
  const logs = child(node, 'LogRangeExpr') as Syntax;
  const [rangeUs = 0, offsetUs = 0] = ['Range', 'OffsetExpr'].map((name) =>
    durationUs(child(within(logs, name)[0], 'Duration')?.text ?? '0'),
  );
  if (!(rangeUs > 0 && Number.isFinite(offsetUs))) throw badRequest('parse error : not a valid duration');
  const [unwrap] = within(logs, 'UnwrapExpr');
  const reduce = reducerOf(node, Boolean(unwrap), rangeUs / SECOND_US);
  const operation = first(node).text;
  const counted = ({ line }: Row) => (operation.startsWith('bytes') ? Buffer.byteLength(line) : 1);
  const measure = unwrap ? unwrapperOf(unwrap) : counted;
  const grouped = groupingOf(node) ?? (/^(count|sum|bytes|rate)/.test(operation) && summedBy);
  const endsUs = stepsUs.map((us) => us - offsetUs);

  function* samples() {
    for (const row of rowsOf(logs, streams, [(endsUs[0] ?? 0) - rangeUs + 1, (endsUs.at(-1) ?? 0) + 1], deadline)) {
      const value = measure(row);
      if (value === undefined) continue;
      if (row.labels.__error__)
        throw badRequest(
          `pipeline error: '${row.labels.__error__}' for a series. To skip such lines, add: | __error__=""`,
        );
      yield { timeUs: row.timeUs, value, labels: grouped ? grouped(row.labels) : row.labels };
    }
  }
  let points = 0;
  return Array.from(groupBy(samples(), ({ labels }) => keyOf(labels)).values(), (own) => {
    const inOrder = own.sort((a, b) => a.timeUs - b.timeUs).map(({ value }) => value);
    const values = new Map<number, number>();
    let [from, to] = [0, 0];
    for (const [step, endUs] of endsUs.entries()) {
      deadline.step();
      while ((own[to]?.timeUs ?? Infinity) <= endUs) to++;
      while ((own[from]?.timeUs ?? Infinity) <= endUs - rangeUs) from++;
      if (to > from) values.set(step, reduce(inOrder.slice(from, to)));
    }
    points += values.size;
    if (points > MOST_POINTS) throw badRequest('the query has too many series. Put a sum around it');
    return { labels: own[0].labels, values };
  });
}
