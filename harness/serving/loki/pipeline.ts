import { stripVTControlCharacters } from 'node:util';
import { badRequest, type Deadline, Unsupported } from '../api.js';
import { child, first, regularExpression, type Syntax, unquoted, within } from '../syntax.js';
import type { Range } from '../times.js';
import { labelFilterOf, matcherOf, valueIn } from './label-filters.js';
import { parserOf, patternTest } from './parsers.js';
import type { Labels, Stream } from './streams.js';

export interface Row {
  timeUs: number;
  line: string;
  labels: Labels;
}

/** Changes a row, and says whether it is kept. `base` has the labels that it came with. */
type Stage = (row: Row, base: Labels) => boolean;

function lineFilterOf(node: Syntax): Stage {
  if (within(node, 'FilterOp').length > 0) throw new Unsupported('ip() filters');
  const operator = first(node).text;
  const tests = within(node, 'String').map((literal): ((line: string) => boolean) => {
    const wanted = unquoted(literal);
    if (operator.endsWith('=')) return (line) => line.includes(wanted);
    if (operator.endsWith('>')) return patternTest(wanted);
    const pattern = regularExpression(wanted);
    return (line) => pattern.test(line);
  });
  return ({ line }) => tests.some((test) => test(line)) === operator.startsWith('|');
}

function templateOf(literal: Syntax): (row: Row) => string {
  const parts = unquoted(literal)
    .split(/\{\{\s*(.*?)\s*\}\}/s)
    .map((part, i): ((row: Row) => string) => {
      if (i % 2 === 0) return () => part;
      if (part === '__line__') return ({ line }) => line;
      if (/^\.\w+$/.test(part)) return ({ labels }) => valueIn(labels, part.slice(1));
      throw new Unsupported('templates with more than {{.label}} and {{__line__}}');
    });
  return (row) => parts.map((part) => part(row)).join('');
}

function always(change: (row: Row, base: Labels) => unknown): Stage {
  return (row, base) => {
    change(row, base);
    return true;
  };
}

function labelFormatOf(node: Syntax): Stage {
  const [name, , source] = node.children as [Syntax, Syntax, Syntax];
  const template = source.name === 'String' && templateOf(source);
  return always((row) => {
    row.labels[name.text] = template ? template(row) : valueIn(row.labels, source.text);
    if (!template && name.text !== source.text) delete row.labels[source.text];
  });
}

function choiceOf(node: Syntax, keeps: boolean): Stage {
  const named = within(node, keeps ? 'KeepLabel' : 'DropLabel').map(first);
  const tests = named.map((one) =>
    one.name === 'Matcher' ? { name: first(one).text, test: matcherOf(one) } : { name: one.text },
  );
  return always(({ labels }) => {
    for (const label of Object.keys(labels)) {
      const isNamed = tests.some(({ name, test }) => name === label && (test?.(labels) ?? true));
      if (keeps ? !isNamed && label !== '__error__' : isNamed) delete labels[label];
    }
  });
}

function parsingOf(node: Syntax): Stage {
  const parse = parserOf(node);
  return always(({ line, labels }, base) => {
    const found = parse(line);
    if (typeof found === 'string') labels.__error__ ??= found;
    else for (const [name, value] of found) labels[Object.hasOwn(base, name) ? `${name}_extracted` : name] = value;
  });
}

function stagesOf(stage: Syntax): Stage[] {
  const node = stage.children.at(-1) as Syntax;
  switch (node.name) {
    case 'LineFilters':
      return within(node, 'LineFilter').map(lineFilterOf);
    case 'LabelFilter': {
      const test = labelFilterOf(node);
      return [({ labels }) => test(labels)];
    }
    case 'LineFormatExpr': {
      const template = templateOf(child(node, 'String') as Syntax);
      return [always((row) => Object.assign(row, { line: template(row) }))];
    }
    case 'LabelFormatExpr':
      return within(node, 'LabelFormatMatcher').map(labelFormatOf);
    case 'DecolorizeExpr':
      return [always((row) => Object.assign(row, { line: stripVTControlCharacters(row.line) }))];
    case 'DropLabelsExpr':
    case 'KeepLabelsExpr':
      return [choiceOf(node, node.name === 'KeepLabelsExpr')];
    default:
      return [parsingOf(node)];
  }
}

export function selectorOf(node: Syntax): (stream: Stream) => boolean {
  const [selector] = within(node, 'Selector');
  const matchers = within(selector, 'Matcher').map(matcherOf);
  if (matchers.every((matches) => matches({})))
    throw badRequest(
      'parse error : queries require at least one regexp or equality matcher that does not have an empty-compatible value',
    );
  return ({ labels }) => matchers.every((matches) => matches(labels));
}

/** The lines of a selector and its pipeline, from the range's start to just before its end. */
export function* rowsOf(node: Syntax, streams: Stream[], [startUs, endUs]: Range, deadline: Deadline): Generator<Row> {
  const stages = within(node, 'PipelineStage').flatMap(stagesOf);
  for (const stream of streams.filter(selectorOf(node))) {
    for (const { timeUs, line, metadata } of stream.entries) {
      if (timeUs < startUs || timeUs >= endUs) continue;
      deadline.step();
      const row = { timeUs, line, labels: { ...metadata, ...stream.labels } };
      if (!stages.every((stage) => stage(row, stream.labels))) continue;
      for (const name in row.labels) if (row.labels[name] === '') delete row.labels[name];
      yield row;
    }
  }
}
