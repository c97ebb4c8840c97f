import { join } from 'node:path';
import type { ImportSummary } from '../../api/import.js';
import { shellWord } from '../../contract/shell-word.js';
import { table } from '../terminal.js';

type FileAccount = ImportSummary['files'][number];

/** A public set has hundreds of files. Past this many, those that are alike are told as one. */
const MAX_FILES_APART = 40;
const NAMES_SHOWN = 6;

function tally(names: string[]): [string, number][] {
  return [...new Set(names)].sort().map((name) => [name, names.filter((other) => other === name).length]);
}

function listed(counts: [string, number][]): string {
  return counts.flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : [])).join(', ') || 'none';
}

function some(names: string[]): string {
  const distinct = [...new Set(names)];
  return [...distinct.slice(0, NAMES_SHOWN), ...(distinct.length > NAMES_SHOWN ? ['…'] : [])].join(', ');
}

/** A file's text must not move the terminal's cursor. */
function printable(line: string): string {
  return line.replace(/\p{Cc}/gu, (character) => (character === '\n' ? '\\n' : ' '));
}

function rowsText({ kept, outside_window, unread, copies }: Omit<ImportSummary['rows'], 'unread_rows'>): string {
  return `${kept} kept, ${outside_window} outside the window, ${unread} unread${copies > 0 ? `, ${copies} dropped as copies` : ''}`;
}

function filesLines(files: FileAccount[]): string[] {
  const [first] = files;
  if (!first) return [];
  const sum = (count: (file: FileAccount) => number) => files.reduce((total, file) => total + count(file), 0);
  const counts = { ...first };
  for (const key of ['kept', 'outside_window', 'unread', 'copies'] as const) counts[key] = sum((file) => file[key]);
  const times = files.flatMap((file) => (file.times ? [file.times.first, file.times.last] : [])).sort();
  const levels = (['debug', 'info', 'warn', 'error', 'unknown'] as const).map((level): [string, number] => [
    level,
    sum((file) => file.levels[level] ?? 0),
  ]);
  const facts: [string, string | null | undefined | false][] = [
    ['Read as', `${first.format}: ${first.signals.join(' and ') || 'no rows'}`],
    ['Rows', rowsText(counts)],
    ['Times', times.length > 0 && `${times[0]} to ${times.at(-1)}`],
    ['Components', some(files.flatMap((file) => file.components))],
    ['Metrics', some(files.flatMap((file) => file.metrics))],
    ['Levels', first.signals.includes('logs') && listed(levels)],
    ['Sample', first.sample],
    ...[...new Set(files.flatMap((file) => file.notes))].map((note): [string, string] => ['Note', note]),
    ...files.flatMap(({ path, warnings }) =>
      warnings.map((warning): [string, string] => ['Warning', files.length > 1 ? `${path}: ${warning}` : warning]),
    ),
  ];
  const title = files.length > 1 ? `${first.path}, and ${files.length - 1} files like it` : first.path;
  return [printable(title), table(facts.flatMap(([name, text]) => (text ? [[`  ${name}`, printable(text)]] : []))), ''];
}

export function unreadLines({ unread, unread_rows }: ImportSummary['rows']): string[] {
  const more = unread > unread_rows.length ? [`  and ${unread - unread_rows.length} more`] : [];
  return [...unread_rows.map(({ file, at, reason }) => printable(`  ${file}:${at}: ${reason}`)), ...more];
}

export function importText(summary: ImportSummary): string {
  const { testbed, cases, added, replaced, unchanged, imported, files, rows, redacted, warnings, dry_run } = summary;
  const missing = tally(imported.flatMap((item) => item.missing_signals));
  const sampled = imported.filter((item) => item.sampled.length > 0).length;
  const kindOf = (file: FileAccount) => (files.length > MAX_FILES_APART ? `${file.format} ${file.signals}` : file);
  const kinds = [...new Set(files.map(kindOf))];
  const where = dry_run ? '' : ` (all are in ${join(testbed, 'hidden', 'unread.jsonl')})`;
  return [
    ...kinds.flatMap((kind) => filesLines(files.filter((file) => kindOf(file) === kind))),
    table([
      ['Testbed', `${testbed}, with ${cases} ${cases === 1 ? 'case' : 'cases'}`],
      ['Cases', listed(Object.entries({ added, replaced, unchanged }))],
      ['Partitions', listed(tally(imported.map(({ partition }) => partition)))],
      ['Missing signals', missing.map(([signal, count]) => `${signal} in ${count}`).join(', ') || 'none'],
      ['Rows', rowsText(rows)],
      ...(sampled > 0 ? [['Sampled to fit', `the logs or traces of ${sampled}`]] : []),
      ['Secrets replaced', listed(Object.entries(redacted))],
    ]),
    ...(rows.unread > 0 ? [`\nUnread rows${where}:`, ...unreadLines(rows)] : []),
    ...warnings.map((warning) => `\nWarning: ${printable(warning)}`),
    dry_run
      ? '\nThis was a dry run: nothing was written. Leave --dry-run out to import.'
      : `\nThe labels are the source's; Faultbed has not verified them. Next:\n  faultbed run ${shellWord(testbed)} --agent n-sigma --out run`,
  ].join('\n');
}
