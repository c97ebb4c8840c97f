import { InputError, unknownName } from '../../contract/errors.js';
import type { FileEntry } from '../../contract/incident.js';
import { isMissing } from '../files/numbers.js';
import { isTimeColumn, plainKey, type Table } from '../files/table.js';
import { numberIn } from '../files/units.js';

const NAMES = {
  component: /^(?:component|service|servicename|app)$/,
  instance: /^(?:instance|pod|podname|host)$/,
  metric: /^(?:metric|metricname|name|series|kpi|kpiname|field)$/,
  value: /^value$/,
  unit: /^units?$/,
};

/** Labels whose values are numbers. */
const NUMERIC_LABEL = /^(?:le|quantile|(?:http|response|status|grpc)?(?:status)?code|(?:http)?status)$/;

const ID = /(?:^|[_ .]|item)(?:id|ID)$|[a-z ]I[dD]$/;

/** Whether a cell holds words, and not a number or the lack of one. */
export function isWords(cell: string | undefined = ''): boolean {
  // Grafana can print a duration as a clock.
  if (/^\d+:\d\d:\d\d$/.test(cell)) return false;
  return !isMissing(cell) && !/^[+\-−$€£]?[\d.,'\s]+(?:e[+-]?\d+)?$/i.test(numberIn(cell));
}

/** A spreadsheet may keep the date and the clock apart. */
function timeColumns({ header, sample }: Table): number[] {
  const all = [...header.keys()].filter((i) => isTimeColumn(header[i] ?? ''));
  const clock = all.find((i) => /^\d\d?:\d\d/.test(sample[0]?.[i] ?? ''));
  const date = all.find((i) => plainKey(header[i] ?? '') === 'date');
  return clock !== undefined && date !== undefined ? [date, clock] : all.slice(0, 1);
}

/** Grafana numbers the time columns of several queries. They can be left out only if they agree. */
function furtherTimes({ header, sample, line }: Table, path: string): number[] {
  const [first = 0, ...further] = [...header.keys()].filter((i) => /^Time \d+$/.test(header[i] ?? ''));
  // A row that is shorter than the header may be cut off.
  const differs = (cells: string[]) =>
    cells.length >= header.length && further.some((i) => cells[i] && cells[i] !== cells[first]);
  if (sample.some(differs))
    throw new InputError(
      `${path}:${line}: its series have times of their own. In Grafana, export "Series joined by time".`,
    );
  return further;
}

/** What each column of a table of metrics is for. A role that no column has is -1. */
export function columnRoles(table: Table, given: FileEntry) {
  const { fields = {}, path } = given;
  const { sample } = table;
  const further = furtherTimes(table, path);
  const header = table.header.map((name, i) => (further.includes(i) ? '' : name));
  const stated = (name: string | undefined) => {
    if (name && !header.includes(name)) throw new InputError(`${path}: ${unknownName('column', name, header)}`);
    return name ? header.indexOf(name) : undefined;
  };
  const find = (role: keyof typeof NAMES) => header.findIndex((name) => NAMES[role].test(plainKey(name)));
  const statedTime = stated(fields.time);
  const time = statedTime === undefined ? timeColumns(table) : [statedTime];
  const [component, instance] = [
    stated(fields.component) ?? find('component'),
    stated(fields.instance) ?? find('instance'),
  ];
  // Grafana puts the query's letter after the name.
  const lettered = [...header.keys()].filter((i) => /^Value #\w+$/.test(header[i] ?? ''));
  const value = lettered.length === 1 && find('value') < 0 ? (lettered[0] ?? -1) : find('value');
  const [metric, unit] = value < 0 ? [-1, -1] : [find('metric'), find('unit')];
  const rest = [...header.keys()].filter((i) => header[i] && ![...time, component, instance, metric, unit].includes(i));
  const cellsOf = (i: number) => sample.map((cells) => cells[i]);
  const isLabel = (i: number) => {
    if (i === value || sample.length === 0 || isTimeColumn(header[i] ?? '')) return false;
    if ((value >= 0 || lettered.length > 0) && NUMERIC_LABEL.test(plainKey(header[i] ?? ''))) return true;
    const recurs = new Set(cellsOf(i)).size < sample.length;
    if (value >= 0 && recurs && ID.test(header[i] ?? '')) return true;
    // The sample's last row may be cut off.
    const isCutOff = (row: number) => row > 0 && row === sample.length - 1 && !sample[row]?.[i + 1];
    if (metric < 0) return cellsOf(i).every((cell, row) => isWords(cell) || isCutOff(row));
    // Beside "metric" and "value", a number that recurs is a label too, as a status code is.
    return cellsOf(i).some(isWords) || recurs;
  };
  // Grafana's table of a Prometheus query has a column for each label, and then the values.
  const has = (...names: string[]) => names.some((name) => header.includes(name));
  const isQuery =
    has('__name__') ||
    (has('job') && metric < 0) ||
    (has('pod', 'container') && component < 0 && !given.component && metric < 0);
  if (isQuery && /^Value(?: #\w+)?$/.test(header.at(-1) ?? '') && !fields.component && !fields.instance) {
    const measured = lettered.length > 0 ? lettered : [value];
    const queryLabels = [...header.keys()].filter((i) => header[i] && ![...time, ...measured].includes(i));
    const none = { component: -1, instance: -1, metric: -1, unit: -1, labels: [], ignored: [] };
    return { ...none, time, value, measured, queryLabels };
  }
  const labels = rest.filter(isLabel);
  const others = rest.filter((i) => !labels.includes(i));
  const [measured, ignored] = metric < 0 ? [others, []] : [[value], others.filter((i) => i !== value)];
  return { time, component, instance, metric, value, unit, labels, measured, ignored, queryLabels: undefined };
}
