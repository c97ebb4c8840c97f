import { BadRow } from '../../files/bad-row.js';
import { eachTableRow, isTimeColumn, plainKey, type Table, tableOf } from '../../files/table.js';
import { isWords } from '../metric-columns.js';
import { isNameOf } from './fields.js';
import { levelOf } from './levels.js';
import type { LogRows } from './rows.js';

/** Whether a table has a column of messages, and not just a remark here and there. */
export function holdsLogs({ header, sample }: Table): boolean {
  const isMostlyWords = (i: number) => 2 * sample.filter((cells) => isWords(cells[i])).length >= sample.length;
  const messages = [...header.keys()].filter((i) => isNameOf('message', header[i] ?? ''));
  if (messages.length > 0 && header.some((name, i) => isNameOf('level', name) && isMostlyWords(i))) return true;
  // Sentences beside levels are messages under any name, which the import then asks for.
  const isMostly = (i: number, test: (cell: string) => boolean) =>
    2 * sample.filter((cells) => test(cells[i] ?? '')).length > sample.length;
  const hasLevels = header.some(
    (name, i) => isNameOf('level', name) && isMostly(i, (cell) => isWords(cell) && levelOf(cell) !== 'unknown'),
  );
  const isSentence = (cell: string) => isWords(cell) && /[a-z]\S* \S*[a-z]/.test(cell);
  const mayBeMessage = (name: string) =>
    !isTimeColumn(name) && !/^(?:component|service|metric|name|alertname)$/i.test(name);
  if (hasLevels && header.some((name, i) => mayBeMessage(name) && isMostly(i, isSentence))) return true;
  // Beside numbers, "event" is what they count.
  const hasNumbers = header.some((name, i) => name && !isTimeColumn(name) && !isMostlyWords(i));
  return messages.some((i) => isMostlyWords(i) && !(hasNumbers && plainKey(header[i] ?? '') === 'event'));
}

/** Reads a table with a log entry in each row. */
export async function readCsvLogs(rows: LogRows): Promise<void> {
  const table = await tableOf(rows.file, rows.given.fields?.time);
  const { delimiter, clocks, zoneColumn } = table;
  const isOfTime = (i: number) => i === zoneColumn || clocks.some(({ column }) => column === i);
  // A table drawn with bars ends each row in one.
  const header = table.header.slice(0, table.header.findLastIndex((name, i) => name || isOfTime(i)) + 1);
  const endsInMessage = isNameOf('message', header.at(-1) ?? '');
  await eachTableRow(rows.file, table, (cells) => {
    const extra = cells.slice(header.length).filter(Boolean);
    if (extra.length > 0 && !endsInMessage)
      throw new BadRow(`it has ${cells.length} cells under ${header.length} names`);
    // A last cell that was written without quotes is split at its separators.
    cells[header.length - 1] = [cells[header.length - 1], ...extra].join(delimiter === ',' ? ', ' : delimiter);
    rows.addCells(Object.fromEntries(header.flatMap((name, i) => (name && cells[i] ? [[name, cells[i]]] : []))));
  });
}
