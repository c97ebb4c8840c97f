import { parse } from 'csv-parse/sync';
import { InputError } from '../../contract/errors.js';
import { BadRow, required } from '../files/bad-row.js';
import { eachRecord, LENIENT_CSV } from '../files/csv.js';
import type { InputFile, Measurements } from '../files/input-file.js';
import { type DecimalMark, localMeasurement, provenDecimalMark } from '../files/numbers.js';
import { headOf } from '../files/streams.js';
import type { TimeReader } from '../files/times.js';
import type { PrometheusSettings } from './prometheus.js';

const COLUMNS = {
  time: /^(?:time|timestamp|datetime|date|ts|unixtime(?:stamp)?)(?:utc)?$/,
  component: /^(?:component|service|servicename|app)$/,
  instance: /^(?:instance|pod|podname|host)$/,
  metric: /^(?:metric|metricname|name)$/,
  value: /^value$/,
};

function columnOf(header: string[], role: keyof typeof COLUMNS): number {
  return header.findIndex((name) => COLUMNS[role].test(name.toLowerCase().replace(/[^a-z]/g, '')));
}

/** Finds the header, under any title, and the separator that makes it one. */
export function findHeader(head: string): { line: number; delimiter: string; header: string[] } | undefined {
  for (const [i, text] of head.split(/\r\n?|\n/, 30).entries()) {
    for (const delimiter of [',', ';', '\t', '|']) {
      const header = parse(text, { ...LENIENT_CSV, delimiter, trim: true })[0] ?? [];
      if (header.filter(Boolean).length > 1 && columnOf(header, 'time') >= 0) return { line: i + 1, delimiter, header };
    }
  }
  return undefined;
}

/** Reads a table with a column for each metric, or with `metric` and `value` columns. */
export async function readMetricsCsv(
  file: InputFile,
  times: TimeReader,
  given: PrometheusSettings & { decimal?: DecimalMark | undefined },
): Promise<void> {
  const head = await headOf(file.path);
  if (head.slice(0, -4).includes('\uFFFD'))
    throw new InputError(`${file.path}: this is not UTF-8 text. Save it as UTF-8.`);
  const found = findHeader(head);
  if (!found)
    throw new InputError(`${file.path}: no header has a "time" column. It needs one like time,component,cpu_cores.`);
  const { line, delimiter, header } = found;
  const refuse = (problem: string) => new InputError(`${file.path}:${line}: ${problem}`);
  const [time, component, instance] = [
    columnOf(header, 'time'),
    columnOf(header, 'component'),
    columnOf(header, 'instance'),
  ];
  const [metric, value] = [columnOf(header, 'metric'), columnOf(header, 'value')];
  if (component < 0 && !given.component)
    throw refuse('there is no "component" column. Add one, or give this file a "component".');
  const repeated = header.find((name, i) => name && header.indexOf(name) < i);
  if (repeated) throw refuse(`two columns are named "${repeated}". Rename one.`);
  const isLong = metric >= 0 && value >= 0;
  const measured = isLong
    ? [value]
    : [...header.keys()].filter((i) => header[i] && ![time, component, instance].includes(i));
  const options = { delimiter, from_line: line + 1, trim: true };
  const sample = parse(head, { ...LENIENT_CSV, ...options }).flatMap((cells) => measured.map((i) => cells[i] ?? ''));
  const mark = given.decimal ?? provenDecimalMark(sample);
  const read = (cells: string[], at: number) => {
    if (cells[time] === header[time]) return;
    if (cells.slice(header.length).some(Boolean))
      throw new BadRow(`it has ${cells.length} cells under ${header.length} names`);
    const timeNs = times.read(cells[time]);
    const name = required(cells[component]?.trim() || given.component, 'component');
    const values: Measurements = [];
    for (const i of measured) {
      file.row(`${at} (${header[i]})`, () => {
        const column = required(isLong ? cells[metric] : (i === value && given.metric) || header[i], 'metric');
        const number = localMeasurement(cells[i] ?? '', mark);
        if (number !== null) values.push([column, number]);
        if (given.unit) file.describeMetric(column, given.unit, 'As the source recorded it.');
      });
    }
    file.metrics(timeNs, name, cells[instance]?.trim() || given.instance || name, values);
  };
  await eachRecord(file, read, options);
}
