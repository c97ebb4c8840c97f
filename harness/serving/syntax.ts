import type { SyntaxNode, Tree } from '@lezer/common';
import { RE2JS } from 're2js';
import { badRequest } from './api.js';

const LONGEST_QUERY = 8192;
const LARGEST_PROGRAM = 5000;

/** A node of a query, as its makers' parser gives it. */
export interface Syntax {
  name: string;
  text: string;
  children: Syntax[];
  /** The text before each child, and after the last. The grammars leave some operators there. */
  between: string[];
}

export function parsed(parser: { parse(query: string): Tree }, query: string): Syntax {
  if (query.length > LONGEST_QUERY) throw badRequest(`the query is longer than ${LONGEST_QUERY} characters`);
  function read(node: SyntaxNode): Syntax {
    if (node.type.isError) {
      const found = query.slice(node.from, node.from + 20);
      throw badRequest(`parse error at line 1, col ${node.from + 1}: syntax error: unexpected ${found || '$end'}`);
    }
    const own: Syntax = { name: node.name, text: query.slice(node.from, node.to), children: [], between: [''] };
    let at = node.from;
    for (let child = node.firstChild; ; child = child.nextSibling) {
      own.between.push(`${own.between.pop()}${query.slice(at, child?.from ?? node.to).trim()}`);
      if (!child) return own;
      at = child.to;
      if (child.name.endsWith('Comment')) continue;
      own.children.push(read(child));
      own.between.push('');
    }
  }
  return read(parser.parse(query).topNode);
}

export const child = (node: Syntax | undefined, name: string) => node?.children.find((own) => own.name === name);
export const first = (node: Syntax) => node.children[0] as Syntax;

/** The outermost nodes of a name, in order. */
export function within(node: Syntax | undefined, name: string): Syntax[] {
  return node?.children.flatMap((own) => (own.name === name ? own : within(own, name))) ?? [];
}

const ESCAPES: Record<string, string> = {
  n: '\n',
  t: '\t',
  r: '\r',
  '\\': '\\',
  '"': '"',
  a: '\x07',
  b: '\b',
  f: '\f',
  v: '\v',
};

/** A string as Go quotes one. */
export function unquoted({ text }: Pick<Syntax, 'text'>): string {
  if (text.startsWith('`')) return text.slice(1, -1);
  return text.slice(1, -1).replace(/\\(x[\da-f]{2}|u[\da-f]{4}|.)/gi, (whole, what: string) => {
    if (what.length > 1) return String.fromCharCode(Number.parseInt(what.slice(1), 16));
    if (ESCAPES[what]) return ESCAPES[what];
    throw badRequest(`parse error: invalid char escape ${whole}. Double the backslash, or use backticks`);
  });
}

export function regularExpression(source: string): RE2JS {
  let compiled: RE2JS;
  try {
    compiled = RE2JS.compile(source);
  } catch (error) {
    throw badRequest((error as Error).message);
  }
  if (compiled.programSize() > LARGEST_PROGRAM) throw badRequest('the regular expression is too large');
  return compiled;
}

/** `=`, `!=`, `=~` or `!~`. A regular expression must match the whole text. */
export function textTest(operator: string, wanted: string): (text: string) => boolean {
  if (!operator.endsWith('~')) return (text) => (text === wanted) === (operator !== '!=');
  const pattern = regularExpression(`^(?s:${wanted})$`);
  return (text) => pattern.test(text) === (operator === '=~');
}

export const COMPARISONS: Record<string, <T>(a: T, b: T) => boolean> = {
  '=': (a, b) => a === b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
};

export const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '^': (a, b) => a ** b,
};

/** Operands with an operator between each two. */
export interface Chain<T> {
  operands: T[];
  operators: { symbol: string; join(left: T, right: T): T }[];
}

export const chained = <T>(left: Chain<T>, operator: Chain<T>['operators'][0], right: Chain<T>): Chain<T> => ({
  operands: [...left.operands, ...right.operands],
  operators: [...left.operators, operator, ...right.operators],
});

/**
 * Joins a chain as the real server would. The published grammars are made for editors, and bind operators in another
 * order. `levels` goes from the loosest to the tightest, and only `^` binds to the right.
 */
export function bound<T>({ operands, operators }: Chain<T>, levels: string[][]): T {
  const ranks = operators.map(({ symbol }) => levels.findIndex((level) => level.includes(symbol)));
  const loosest = Math.min(...ranks);
  const at = levels[loosest]?.includes('^') ? ranks.indexOf(loosest) : ranks.lastIndexOf(loosest);
  const operator = operators[at];
  if (!operator) return operands[0] as T;
  return operator.join(
    bound({ operands: operands.slice(0, at + 1), operators: operators.slice(0, at) }, levels),
    bound({ operands: operands.slice(at + 1), operators: operators.slice(at + 1) }, levels),
  );
}
