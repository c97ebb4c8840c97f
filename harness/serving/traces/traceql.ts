import { parser } from '@grafana/lezer-traceql';
import { groupBy } from '../../../contract/group-by.js';
import { badRequest, type Deadline, Unsupported } from '../api.js';
import { AGGREGATES } from '../loki/range-aggregations.js';
import { bound, type Chain, COMPARISONS, chained, child, first, parsed, type Syntax, within } from '../syntax.js';
import { durationUs } from '../times.js';
import { type Field, fieldOf, literalOf } from './span-fields.js';
import type { ServedSpan } from './trace-store.js';

/** From sets of one trace's spans to others, none of them empty. */
type Step = (sets: ServedSpan[][]) => ServedSpan[][];

export interface TraceQuery {
  matches(spans: ServedSpan[]): ServedSpan[][];
  /** The fields that it names, which a search gives with each span. */
  named: string[];
  metrics: Syntax | undefined;
}

const nonEmpty = (sets: ServedSpan[][]) => sets.filter((set) => set.length > 0);

function descends(span: ServedSpan, ancestor: ServedSpan): boolean {
  let above = span.parent;
  // A collected trace may have a circle of parents.
  for (let left = span.trace.spans.length; above && above !== ancestor && left > 0; left--) above = above.parent;
  return above === ancestor;
}

const RELATIONS: Record<string, (left: ServedSpan, right: ServedSpan) => boolean> = {
  '>': (left, right) => right.parent === left,
  '<': (left, right) => left.parent === right,
  '>>': (left, right) => descends(right, left),
  '<<': descends,
  '~': (left, right) => left !== right && left.parentId !== undefined && left.parentId === right.parentId,
};
const LEVELS = [['|'], ['&&', '||'], Object.keys(RELATIONS).flatMap((symbol) => [symbol, `!${symbol}`, `&${symbol}`])];

function joined(symbol: string, left: Step, right: Step, deadline: Deadline): Step {
  if (symbol === '|') return (sets) => right(left(sets));
  const related = RELATIONS[symbol.replace(/^[!&]/, '')];
  function spansOf(a: ServedSpan[], b: ServedSpan[]): ServedSpan[] {
    if (!related) return symbol === '||' || (a.length > 0 && b.length > 0) ? [...a, ...b] : [];
    const found = b.filter((span) => {
      deadline.step();
      return a.some((other) => related(other, span)) !== symbol.startsWith('!');
    });
    return symbol.startsWith('&')
      ? [...a.filter((span) => found.some((other) => related(span, other))), ...found]
      : found;
  }
  return (sets) => nonEmpty(sets.map((set) => [...new Set(spansOf(left([set]).flat(), right([set]).flat()))]));
}

function scalarOf(node: Syntax): (set: ServedSpan[]) => number {
  const aggregate = child(node, 'Aggregate');
  if (node.children.length > 1 || child(node, 'ScalarExpression')) throw new Unsupported('arithmetic on aggregates');
  if (!aggregate) return () => Number(literalOf(node.text));
  const [argument, reduce] = [
    child(aggregate, 'FieldExpression'),
    AGGREGATES[`${child(aggregate, 'AggregateExpression')?.text}`],
  ];
  if (!argument || !reduce) return (set) => set.length;
  const field = fieldOf(argument);
  return (set) => {
    const values = set.map(field).filter((value) => typeof value === 'number');
    return values.length > 0 ? reduce(values) : Number.NaN;
  };
}

function stepOf(node: Syntax, deadline: Deadline): Step {
  switch (node.name) {
    case 'SpansetFilter': {
      const field: Field = node.children.length > 0 ? fieldOf(first(node)) : () => true;
      if ((field.type ?? 'boolean') !== 'boolean')
        throw badRequest(
          `invalid TraceQL query: span filter field expressions must resolve to a boolean: ${node.text}`,
        );
      const holds = (span: ServedSpan) => {
        deadline.step();
        return field(span) === true;
      };
      return (sets) => nonEmpty(sets.map((set) => set.filter(holds)));
    }
    case 'ScalarFilter': {
      const [left, operator, right] = node.children as [Syntax, Syntax, Syntax];
      const [a, b] = [scalarOf(left), scalarOf(right)];
      return (sets) => sets.filter((set) => COMPARISONS[operator.text]?.(a(set), b(set)));
    }
    case 'GroupOperation': {
      const field = fieldOf(first(node));
      return (sets) => sets.flatMap((set) => [...groupBy(set, field).values()]);
    }
    case 'CoalesceOperation':
      return (sets) => nonEmpty([sets.flat()]);
    case 'SelectOperation':
    case 'MetricsOperation':
      return (sets) => sets;
    default:
      throw new Unsupported(`${node.text.split('(')[0]}()`);
  }
}

function chainOf(node: Syntax, deadline: Deadline): Chain<Step> {
  const only = (step: Step) => ({ operands: [step], operators: [] });
  if (!/Spanset(Pipeline|Expression)/.test(node.name)) return only(stepOf(node, deadline));
  const [left, ...rest] = node.children as [Syntax, ...Syntax[]];
  const right = rest.at(-1);
  if (!right) return node.between[0] === '(' ? only(bound(chainOf(left, deadline), LEVELS)) : chainOf(left, deadline);
  const symbol = rest.length > 1 ? `${rest[0]?.text}` : `${node.between[1]}`;
  if (!LEVELS.flat().includes(symbol)) throw new Unsupported(`the operator ${symbol}`);
  return chained(
    chainOf(left, deadline),
    { symbol, join: (a, b) => joined(symbol, a, b, deadline) },
    chainOf(right, deadline),
  );
}

/** Spells three things that Tempo takes in a way that the grammar does too: .99, 1m30s and nestedSetParent. */
function respelt(text: string): string {
  const pieces = /"(?:[^"\\]|\\.)*"|`[^`]*`|(?<![\w.])(?:\.\d+|nestedSetParent|(?:[\d.]+(?:[nuµm]?s|[mh])){2,})/g;
  return text.replace(pieces, (piece) => {
    if (/^["`]/.test(piece)) return piece;
    return piece === 'nestedSetParent'
      ? `.${piece}`
      : /^\.\d+$/.test(piece)
        ? `0${piece}`
        : `${Math.round(durationUs(piece))}us`;
  });
}

export function traceQuery(text: string, deadline: Deadline): TraceQuery {
  const top = parsed(parser, respelt(text));
  const step = bound(chainOf(first(top), deadline), LEVELS);
  const named = ['AttributeField', 'IntrinsicField'].flatMap((name) => within(top, name).map((field) => field.text));
  return { matches: (spans) => step([spans]), named: [...new Set(named)], metrics: within(top, 'MetricsOperation')[0] };
}
