import { badRequest, Unsupported } from '../api.js';
import {
  ARITHMETIC,
  bound,
  type Chain,
  COMPARISONS,
  chained,
  child,
  first,
  type Syntax,
  textTest,
  unquoted,
} from '../syntax.js';
import { durationUs } from '../times.js';
import type { Attributes, ServedSpan } from './trace-store.js';

/** A duration is in nanoseconds. Undefined is TraceQL's nil. */
export type Value = string | number | boolean | undefined;
export type Field = ((span: ServedSpan) => Value) & { type?: string | undefined };

export const INTRINSICS: Record<string, Field> = {
  name: ({ name }) => name,
  status: ({ status }) => status,
  statusMessage: ({ statusMessage }) => statusMessage,
  kind: ({ kind }) => kind,
  duration: (span) => 1000 * span.durationUs,
  id: ({ id }) => id,
  parentID: ({ parentId }) => parentId,
  rootName: ({ trace }) => trace.root?.name,
  rootServiceName: ({ trace }) => trace.root?.resource['service.name'],
  traceDuration: ({ trace }) => 1000 * (trace.endUs - trace.startUs),
  'trace:id': ({ trace }) => trace.id,
  'event:name': ({ events }) => events[0]?.name,
  nestedSetParent: ({ parentId }) => (parentId ? 1 : -1),
};
const NUMBERS = ['duration', 'traceDuration', 'nestedSetParent'];
const ALIASES: Record<string, string> = {
  'trace:rootName': 'rootName',
  'trace:rootService': 'rootServiceName',
  'trace:duration': 'traceDuration',
  '.nestedSetParent': 'nestedSetParent',
};

/** An attribute's type is not known until a span has it. */
const typed = (field: Field, type: string | undefined): Field =>
  Object.assign((span: ServedSpan) => field(span), { type });

const read = (attributes: Attributes, key: string) => (Object.hasOwn(attributes, key) ? attributes[key] : undefined);

/** An intrinsic or an attribute, by how a query writes it. */
export function fieldNamed(name: string): Field {
  const [, scope, written] = /^(\w*)\.(.+)$/s.exec(ALIASES[name] ?? name) ?? [];
  const key = written?.replace(/"([^"]*)"/g, '$1') ?? '';
  if (scope === 'span') return ({ attributes }) => read(attributes, key);
  if (scope === 'resource') return ({ resource }) => read(resource, key);
  if (scope === 'event') return ({ events }) => events.flatMap(({ attributes }) => read(attributes, key) ?? [])[0];
  if (scope === '') return ({ attributes, resource }) => read(attributes, key) ?? read(resource, key);
  const intrinsic = ALIASES[name] ?? name.replace(/^span:/, '');
  if (Object.hasOwn(INTRINSICS, intrinsic))
    return typed(
      INTRINSICS[intrinsic] as Field,
      NUMBERS.includes(intrinsic) ? 'number' : /^(status|kind)$/.test(intrinsic) ? 'keyword' : 'string',
    );
  throw new Unsupported(`the field ${name}`);
}

export function literalOf(text: string): Value {
  if (/^["`]/.test(text)) return unquoted({ text });
  if (/^-?[\d.]+$/.test(text)) return Number(text);
  if (/^-?[\d.]/.test(text)) return Math.round(1000 * durationUs(text));
  return text === 'nil' ? undefined : text === 'true' || text === 'false' ? text === 'true' : text;
}

/** A comparison of unlike types, or with what a span lacks, never holds. */
function operation(symbol: string, left: Field, right: Field): Field {
  if (symbol === '&&') return (span) => left(span) === true && right(span) === true;
  if (symbol === '||') return (span) => left(span) === true || right(span) === true;
  if (right.type === 'undefined') return (span) => (left(span) === undefined) === (symbol === '=');
  const tests = new Map<Value, ReturnType<typeof textTest>>();
  const [holds, work] = [COMPARISONS[symbol], ARITHMETIC[symbol]];
  return (span) => {
    const [a, b] = [left(span), right(span)];
    if (a === undefined || typeof a !== typeof b) return work ? undefined : false;
    if (holds) return holds(a, b);
    if (work) return work(Number(a), Number(b));
    if (!tests.has(b)) tests.set(b, textTest(symbol, `${b}`));
    return typeof a === 'string' && tests.get(b)?.(a);
  };
}

function checked(symbol: string, left: Field, right: Field, { text }: Syntax): Field {
  const needed = symbol.endsWith('~')
    ? 'string'
    : ['&&', '||'].includes(symbol)
      ? 'boolean'
      : ARITHMETIC[symbol] && 'number';
  const types = new Set([left.type, right.type, needed].filter((type) => type && type !== 'undefined'));
  if (types.size > 1)
    throw badRequest(`invalid TraceQL query: binary operations must operate on the same type: ${text}`);
  return typed(operation(symbol, left, right), ARITHMETIC[symbol] ? 'number' : 'boolean');
}

function chainOf(node: Syntax): Chain<Field> {
  const [left, operator, right] = node.children as [Syntax, Syntax?, Syntax?];
  if (operator && right) {
    const symbol = operator.text;
    return chained(chainOf(left), { symbol, join: (a, b) => checked(symbol, a, b, node) }, chainOf(right));
  }
  const only = (field: Field) => ({ operands: [field], operators: [] });
  if (left.name === 'Static') {
    const value = literalOf(left.text);
    return only(typed(() => value, typeof value === 'string' && /^\w/.test(left.text) ? 'keyword' : typeof value));
  }
  if (left.name === 'TemplateVariable') throw badRequest(`parse error: unexpected ${left.text}`);
  if (!child(node, 'FieldExpression')) return only(fieldNamed(left.text));
  if (node.between[0] === '(') return only(fieldOf(left));
  // The grammar gives a sign or a negation all that follows it.
  const {
    operands: [operand, ...rest],
    operators,
  } = chainOf(first(node));
  const signed: Field =
    node.between[0] === '!' ? (span) => operand?.(span) !== true : (span) => -Number(operand?.(span));
  return { operands: [signed, ...rest], operators };
}

const LEVELS = [['&&', '||'], ['=', '!=', '<', '<=', '>', '>=', '=~', '!~'], ['+', '-'], ['*', '/', '%'], ['^']];

export function fieldOf(node: Syntax): Field {
  return bound(chainOf(node), LEVELS);
}
