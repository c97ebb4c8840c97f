import { InputError } from '../../contract/errors.js';
import type { FileEntry } from '../../contract/incident.js';
import { BadRow, required } from '../files/bad-row.js';
import type { InputFile, Measurements } from '../files/input-file.js';
import { provenDecimalMark, TWO_READINGS } from '../files/numbers.js';
import { eachTableRow, tableOf } from '../files/table.js';
import type { TimeReader } from '../files/times.js';
import { numberIn, SeriesCells } from '../files/units.js';
import { labelSuffix, leadingLabels } from './labels.js';
import { columnRoles } from './metric-columns.js';
import { type SeriesName, SeriesNames } from './series-names.js';

/** Grafana names a series with no legend by its labels, as in up{job="web"}. */
function labelsInName(name: string) {
  const brace = name.indexOf('{');
  const found = brace < 0 ? undefined : leadingLabels(name.slice(brace));
  return found?.rest === '' ? { ...(brace > 0 && { __name__: name.slice(0, brace) }), ...found.labels } : undefined;
}

/** Reads a table with a column for each metric, or with `metric` and `value` columns. */
export async function readMetricsCsv(file: InputFile, times: TimeReader, given: FileEntry): Promise<void> {
  const table = await tableOf(file, given.fields?.time);
  const { line, header, sample } = table;
  const { time, component, instance, metric, value, unit, labels, measured, ignored, queryLabels } = columnRoles(
    table,
    given,
  );
  const refuse = (problem: string) => new InputError(`${file.path}:${line}: ${problem}`);
  const named = (columns: number[]) => columns.map((i) => `"${header[i]}"`).join(', ');
  if (measured.length === 0)
    throw refuse('no column holds numbers. If these are logs, give this file "fields: { message: NAME }".');
  const byComponent = given.columns === 'components';
  if (byComponent && !given.metric) throw refuse('its columns are components, so give this file a "metric".');
  const nameIn = (cells: string[], i: number) => (metric >= 0 ? cells[metric] : header[i]) ?? '';
  const isOwned = component >= 0 || given.component !== undefined;
  if (!isOwned && !byComponent && !queryLabels && !measured.some((i) => labelsInName(nameIn(sample[0] ?? [], i)))) {
    throw refuse(
      'there is no "component" column. Add one, or give this file a "component". If each series is named for a component, give it "columns: components" and a "metric".',
    );
  }
  if (labels.length > 0) file.note(`${named(labels)}: taken for labels, and put in a series' name where they vary.`);
  // What a label has throughout the start of the file tells no series apart.
  const usual = header.map((_, i) => (sample.every((cells) => cells[i] === sample[0]?.[i]) ? sample[0]?.[i] : ''));
  if (ignored.length > 0) file.warn(`${named(ignored)}: not read, being neither the value nor a label.`);
  const numbers = sample.flatMap((cells) => measured.map((i) => numberIn(cells[i] ?? '')));
  const mark = given.decimal ?? provenDecimalMark(numbers);
  // Semicolons are the separator where a point groups thousands.
  const doubtful =
    !mark && table.delimiter === ';' && numbers.find((cell) => cell.includes('.') && TWO_READINGS.test(cell));
  if (doubtful)
    file.warn(
      `The point in ${doubtful} is taken for a decimal mark. If it groups thousands, give this file 'decimal: ","'.`,
    );
  const [names, readers] = [new SeriesNames(file, given), new Map<string, SeriesCells>()];

  function seriesOf(cells: string[], i: number): SeriesName {
    const name = required(nameIn(cells, i), 'metric');
    if (queryLabels) {
      const stated = Object.fromEntries(queryLabels.flatMap((j) => (cells[j] ? [[header[j], cells[j]]] : [])));
      return names.of(measured.length > 1 ? { ...stated, __name__: name } : stated);
    }
    const own = isOwned || byComponent ? undefined : labelsInName(name);
    if (own) return names.of(own);
    const whose = byComponent ? name : required(cells[component]?.trim() || given.component, 'component');
    const column = ((byComponent || (i === value && metric < 0)) && given.metric) || name;
    return { component: whose, instance: cells[instance]?.trim() || given.instance || whose, column };
  }

  function numberOf(cell: string, column: string, statedUnit: string | undefined): number | null {
    const reader = readers.get(column) ?? new SeriesCells(mark, statedUnit);
    readers.set(column, reader);
    const number = reader.read(cell);
    if (reader.unit && cell !== numberIn(cell))
      file.note(`Values with units are turned into ${reader.unit}. They are only as exact as they were printed.`);
    const itsUnit = reader.unit ?? statedUnit;
    if (itsUnit && number !== null) file.describeMetric(column, itsUnit, 'As the source recorded it.');
    return number;
  }

  await eachTableRow(file, table, (cells, at) => {
    if (cells.slice(header.length).some(Boolean))
      throw new BadRow(`it has ${cells.length} cells under ${header.length} names`);
    const timeNs = times.read(time.map((i) => cells[i] ?? '').join(' '));
    if (component >= 0) required(cells[component]?.trim() || given.component, 'component');
    const telling = labels.filter((i) => (cells[i] ?? '') !== usual[i]);
    const suffix = labelSuffix(Object.fromEntries(telling.map((i) => [header[i], cells[i] ?? ''])));
    const rows: (SeriesName & { values: Measurements })[] = [];
    for (const i of measured) {
      file.row(`${at} (${header[i]})`, () => {
        const series = seriesOf(cells, i);
        const number = numberOf(cells[i] ?? '', series.column + suffix, given.unit ?? (cells[unit] || undefined));
        if (number === null) return;
        const last = rows.at(-1);
        if (last?.component !== series.component || last.instance !== series.instance)
          rows.push({ ...series, values: [] });
        rows.at(-1)?.values.push([series.column + suffix, number]);
      });
    }
    for (const row of rows) file.metrics(timeNs, row.component, row.instance, row.values);
  });
}
