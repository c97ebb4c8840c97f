import { join } from 'node:path';
import type { ImportSummary } from '../../api/import.js';
import { table } from '../terminal.js';

function tally(names: string[]): [string, number][] {
  return [...new Set(names)].sort().map((name) => [name, names.filter((other) => other === name).length]);
}

function listed(counts: [string, number][]): string {
  return counts.flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : [])).join(', ') || 'none';
}

export function unreadLines({ unread, unread_rows }: ImportSummary['rows']): string[] {
  const more = unread > unread_rows.length ? [`  and ${unread - unread_rows.length} more`] : [];
  return [...unread_rows.map(({ file, at, reason }) => `  ${file}:${at}: ${reason}`), ...more];
}

export function importText({
  testbed,
  cases,
  added,
  replaced,
  unchanged,
  imported,
  rows,
  redacted,
}: ImportSummary): string {
  const missing = tally(imported.flatMap((item) => item.missing_signals));
  const sampled = imported.filter((item) => item.sampled.length > 0).length;
  return [
    table([
      ['Testbed', `${testbed}, with ${cases} ${cases === 1 ? 'case' : 'cases'}`],
      ['Cases', listed(Object.entries({ added, replaced, unchanged }))],
      ['Partitions', listed(tally(imported.map(({ partition }) => partition)))],
      ['Missing signals', missing.map(([signal, count]) => `${signal} in ${count}`).join(', ') || 'none'],
      ['Rows', `${rows.kept} kept, ${rows.outside_window} outside the window, ${rows.unread} unread`],
      ...(sampled > 0 ? [['Sampled to fit', `the logs or traces of ${sampled}`]] : []),
      ['Secrets replaced', listed(Object.entries(redacted))],
    ]),
    ...(rows.unread > 0
      ? [`\nUnread rows (all are in ${join(testbed, 'hidden', 'unread.jsonl')}):`, ...unreadLines(rows)]
      : []),
    `\nThe labels are the source's; Faultbed has not verified them. Next:\n  faultbed run ${testbed} --agent n-sigma --out run`,
  ].join('\n');
}
