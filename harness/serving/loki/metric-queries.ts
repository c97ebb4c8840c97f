import { groupBy } from '../../../contract/group-by.js';
import { badRequest, Unsupported } from '../api.js';
import { bound, type Chain, chained, child, first, type Syntax } from '../syntax.js';
import { binaryOperation, mapped, type Value } from './binary-operations.js';
import { AGGREGATES, type Evaluation, groupingOf, rangeAggregation, type Series } from './range-aggregations.js';
import { keyOf, type Labels } from './streams.js';

const LEVELS = [['or'], ['and', 'unless'], ['==', '!=', '<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%'], ['^']];

function vectorAggregation(node: Syntax, evaluation: Evaluation): Series[] {
  const operation = first(node).text;
  const grouped = groupingOf(node) ?? ((): Labels => ({}));
  const inner = first(child(node, 'MetricExpr') as Syntax);
  const isSum = operation === 'sum' && inner.name === 'RangeAggregationExpr';
  const all = isSum ? rangeAggregation(inner, evaluation, grouped) : evaluate(inner, evaluation);
  if (typeof all === 'number') throw badRequest(`parse error : ${operation} needs a vector`);
  const sign = ['topk', 'sort_desc'].includes(operation) ? -1 : 1;
  const byValue = (step: number) => (a: Series, b: Series) =>
    sign * ((a.values.get(step) ?? 0) - (b.values.get(step) ?? 0));
  if (operation.startsWith('sort')) return all.toSorted(byValue(0));
  const [aggregate, k] = [AGGREGATES[operation], Number(child(node, 'Number')?.text)];
  if (!aggregate && !(k > 0)) throw badRequest(`parse error : ${operation} needs a parameter above 0`);
  return [...groupBy(all, ({ labels }) => keyOf(grouped(labels))).values()].flatMap((group) => {
    const present = evaluation.stepsUs.map((_, step) => {
      evaluation.deadline.step();
      return group.filter(({ values }) => values.has(step));
    });
    if (!aggregate) {
      const chosen = present.map((own, step) => new Set(own.sort(byValue(step)).slice(0, k)));
      return group
        .sort(byValue(0))
        .map((one) => mapped(one, (value, step) => (chosen[step]?.has(one) ? value : undefined)));
    }
    const points = present.flatMap((own, step): [number, number][] =>
      own.length > 0 ? [[step, aggregate(own.map(({ values }) => values.get(step) as number))]] : [],
    );
    return { labels: grouped(group[0].labels), values: new Map(points) };
  });
}

function chainOf(node: Syntax, evaluation: Evaluation): Chain<Value> {
  const isWrapper = ['Expr', 'MetricExpr'].includes(node.name) && node.between[0] === '';
  if (isWrapper) return chainOf(first(node), evaluation);
  if (node.name !== 'BinOpExpr') return { operands: [evaluate(node, evaluation)], operators: [] };
  const symbol = `${node.children[1]?.text}`.toLowerCase();
  const join = (left: Value, right: Value) => binaryOperation(symbol, child(node, 'BinOpModifier'), left, right);
  return chained(
    chainOf(first(node), evaluation),
    { symbol, join },
    chainOf(node.children.at(-1) as Syntax, evaluation),
  );
}

const constant = (value: number, { stepsUs }: Evaluation) => [
  { labels: {}, values: new Map(stepsUs.map((_, step) => [step, value])) },
];

function evaluate(node: Syntax, evaluation: Evaluation): Value {
  switch (node.name) {
    case 'Expr':
    case 'MetricExpr':
      return evaluate(first(node), evaluation);
    case 'RangeAggregationExpr':
      return rangeAggregation(node, evaluation);
    case 'VectorAggregationExpr':
      return vectorAggregation(node, evaluation);
    case 'BinOpExpr':
      return bound(chainOf(node, evaluation), LEVELS);
    case 'LiteralExpr':
      return Number(node.text.replaceAll(' ', ''));
    case 'VectorExpr':
      return constant(Number(child(node, 'Number')?.text), evaluation);
    case 'LogExpr':
      throw badRequest('parse error : a log query cannot be an operand');
    default:
      throw new Unsupported(`${first(node).text}()`);
  }
}

/** Its series, each with its steps in order. */
export function metricQuery(node: Syntax, evaluation: Evaluation): Series[] {
  const value = evaluate(node, evaluation);
  const all = typeof value === 'number' ? constant(value, evaluation) : value.filter(({ values }) => values.size > 0);
  return Array.from(groupBy(all, ({ labels }) => keyOf(labels)).values(), (alike) => ({
    labels: alike[0].labels,
    values: new Map(alike.flatMap(({ values }) => [...values]).sort(([a], [b]) => a - b)),
  }));
}
