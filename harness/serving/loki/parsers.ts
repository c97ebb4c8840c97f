import { RE2JS } from 're2js';
import { badRequest, Unsupported } from '../api.js';
import { child, first, regularExpression, type Syntax, unquoted, within } from '../syntax.js';
import { labelName } from './streams.js';

/** Gives the labels in a line, or the name of its error. */
export type Parser = (line: string) => [string, string][] | string;

function objectIn(line: string): object | undefined {
  try {
    return line.trimStart().startsWith('{') ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

function flattened(value: object, prefix = ''): [string, string][] {
  return Object.entries(value).flatMap(([key, inner]): [string, string][] => {
    if (inner === null || Array.isArray(inner)) return [];
    return typeof inner === 'object' ? flattened(inner, `${prefix}${key}_`) : [[labelName(prefix + key), `${inner}`]];
  });
}

function jsonParser(wanted: [label: string, path: string][]): Parser {
  const paths = wanted.map(([label, path]) => {
    const keys = Array.from(path.matchAll(/\["([^"]*)"\]|[^.[\]]+/g), ([whole, quoted]) => quoted ?? whole);
    return { label, keys };
  });
  return (line) => {
    const object = objectIn(line);
    if (!object) return 'JSONParserErr';
    if (paths.length === 0) return flattened(object);
    return paths.map(({ label, keys }) => {
      const value =
        keys.reduce<unknown>((at, key) => (Object.hasOwn(Object(at), key) ? Object(at)[key] : undefined), object) ?? '';
      return [label, typeof value === 'object' ? JSON.stringify(value) : `${value}`];
    });
  };
}

const PAIR = /(?<=^|\s)([^\s="]+)=(?:"((?:[^"\\]|\\.)*)"|([^\s"]*))/g;
const UNESCAPED: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

export function logfmtPairs(line: string): [string, string][] {
  return Array.from(line.matchAll(PAIR), ([, key = '', quoted, bare = '']) => [
    key,
    quoted?.replace(/\\(.)/g, (_, escaped: string) => UNESCAPED[escaped] ?? escaped) ?? bare,
  ]);
}

function logfmtParser(wanted: [label: string, key: string][]): Parser {
  return (line) => {
    const pairs = logfmtPairs(line);
    if (wanted.length === 0) return pairs.map(([key, value]) => [labelName(key), value]);
    return wanted.map(([label, key]) => [label, pairs.find(([own]) => own === key)?.[1] ?? '']);
  };
}

const CAPTURE = /<([A-Za-z_]\w*)>/;

/** As a line filter, a pattern must fit the whole line, and each `<_>` must take something. */
export function patternTest(pattern: string): (line: string) => boolean {
  const whole = regularExpression(`^(?s:${pattern.split('<_>').map(RE2JS.quote).join('.+')})$`);
  return (line) => whole.test(line);
}

/** Each capture runs to the next literal or, if that never comes, to the end of the line. */
function patternParser(pattern: string): Parser {
  const [opening = '', ...parts] = pattern.split(CAPTURE);
  if (!parts.some((part, i) => i % 2 === 0 && part !== '_'))
    throw badRequest('parse error: at least one capture is required');
  return (line) => {
    const found: [string, string][] = [];
    let at = line.startsWith(opening) ? opening.length : -1;
    for (let i = 0; at >= 0 && i < parts.length; i += 2) {
      const [name = '_', literal = ''] = parts.slice(i, i + 2);
      const end = literal ? line.indexOf(literal, at) : -1;
      if (name !== '_') found.push([name, line.slice(at, end < 0 ? undefined : end)]);
      at = end < 0 ? -1 : end + literal.length;
    }
    return found;
  };
}

function regexpParser(source: string): Parser {
  const pattern = regularExpression(source);
  const names = Object.keys(pattern.namedGroups());
  if (names.length === 0) throw badRequest('parse error: at least one named capture must be supplied');
  return (line) => {
    const match = pattern.matcher(line);
    return match.find() ? names.map((name) => [name, match.group(name) ?? '']) : [];
  };
}

export function parserOf(node: Syntax): Parser {
  const wanted = within(node, 'LabelExtractionExpression').map((one): [string, string] => {
    const path = child(one, 'String');
    return [first(one).text, path ? unquoted(path) : first(one).text];
  });
  const { name, text } = first(node);
  const argument = child(node, 'String');
  const [flag] = within(node, 'ParserFlag');
  if (flag) throw new Unsupported(`logfmt ${flag.text}`);
  if (name === 'Json') return jsonParser(wanted);
  if (name === 'Logfmt') return logfmtParser(wanted);
  if (name === 'Pattern' && argument) return patternParser(unquoted(argument));
  if (name === 'Regexp' && argument) return regexpParser(unquoted(argument));
  throw new Unsupported(`the ${text} parser`);
}
