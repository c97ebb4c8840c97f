import { groupBy } from '../../../contract/group-by.js';
import { badRequest, Unsupported } from '../api.js';
import { ARITHMETIC, COMPARISONS, child, type Syntax, within } from '../syntax.js';
import { keeping, type Series } from './range-aggregations.js';
import { keyOf } from './streams.js';

export type Value = number | Series[];

/** Leaves out a step for which `change` gives nothing. */
export function mapped(
  { labels, values }: Series,
  change: (value: number, step: number) => number | undefined,
): Series {
  const changed = Array.from(values, ([step, value]) => [step, change(value, step)] as const);
  return { labels, values: new Map(changed.filter((point): point is [number, number] => point[1] !== undefined)) };
}

export function binaryOperation(symbol: string, modifier: Syntax | undefined, left: Value, right: Value): Value {
  if (child(modifier, 'GroupLeft') ?? child(modifier, 'GroupRight'))
    throw new Unsupported('group_left and group_right');
  const isBool = /^bool\b/.test(modifier?.text ?? '');
  const [holds, work] = [COMPARISONS[symbol], ARITHMETIC[symbol]];
  /** A comparison keeps the vector's value. */
  const apply = (a: number, b: number, kept: number) =>
    !holds ? work?.(a, b) : isBool ? Number(holds(a, b)) : holds(a, b) ? kept : undefined;
  if (typeof left === 'number' || typeof right === 'number') {
    if (!holds && !work)
      throw badRequest(`parse error : unexpected literal for a leg of the set operation (${symbol})`);
    if (typeof left !== 'number')
      return left.map((one) => mapped(one, (value) => apply(value, right as number, value)));
    if (typeof right !== 'number') return right.map((one) => mapped(one, (value) => apply(left, value, value)));
    return apply(left, right, 1) ?? 0;
  }
  const matching = child(modifier, 'OnOrIgnoringModifier');
  const matched = keeping(
    within(matching, 'LabelName').map(({ text }) => text),
    Boolean(child(matching, 'On')),
  );
  const finder = (side: Series[]) => {
    const groups = groupBy(side, ({ labels }) => keyOf(matched(labels)));
    return ({ labels }: Series) => {
      const alike = groups.get(keyOf(matched(labels))) ?? [];
      return (step: number) => alike.flatMap(({ values }) => values.get(step) ?? []);
    };
  };
  const [onLeft, onRight] = [finder(left), finder(right)];
  const where = (side: Series[], find: typeof onLeft, wanted: boolean) =>
    side.map((one) => {
      const others = find(one);
      return mapped(one, (value, step) => (others(step).length > 0 === wanted ? value : undefined));
    });
  if (symbol === 'or') return [...left, ...where(right, onLeft, false)];
  if (!holds && !work) return where(left, onRight, symbol === 'and');
  return left.map((one) => {
    const [own, others] = [onLeft(one), onRight(one)];
    return mapped({ ...one, labels: matched(one.labels) }, (value, step) => {
      const [other, ...more] = others(step);
      if (other !== undefined && more.length + own(step).length > 1)
        throw badRequest('found duplicate series for a match');
      return other === undefined ? undefined : apply(value, other, value);
    });
  });
}
