import { NS_PER_US } from '../../contract/nanoseconds.js';
import { USERS } from '../../contract/telemetry.js';
import { BadRow, required } from '../files/bad-row.js';
import { eachNamedRow } from '../files/csv.js';
import type { Measurements, Reader } from '../files/input-file.js';
import { measurement } from '../files/numbers.js';
import { TimeReader, unixTime } from '../files/times.js';
import { levelIn } from './logs/levels.js';
import { idOf } from './otlp-values.js';

export function serviceOfPod(pod: string): string {
  return pod.split('-').slice(0, -2).join('-') || pod;
}

const NOT_METRICS = ['Time', 'TimeStamp', 'PodName', 'ServiceName'];

export const readNezhaMetrics: Reader = (file) => {
  const times = new TimeReader({ zone: 'UTC' });
  let columns: string[] | undefined;
  return eachNamedRow(file, ['Time'], (row, line) => {
    if (!columns) {
      columns = Object.keys(row).filter((name) => !NOT_METRICS.includes(name));
      for (const name of columns) {
        file.describeMetric(
          name,
          /\((.+)\)$/.exec(name)?.[1] ?? 'not stated',
          'As the source recorded it, once a minute.',
        );
      }
    }
    const timeNs = times.read(row.Time);
    const instance = required(row.PodName ?? row.ServiceName, 'PodName');
    const values: Measurements = [];
    for (const name of columns) {
      file.row(`${line} (${name})`, () => {
        const value = measurement(row[name]);
        if (value !== null) values.push([name, value]);
      });
    }
    // The file with no pod measures the whole system from the front.
    file.metrics(timeNs, row.PodName ? serviceOfPod(instance) : USERS, instance, values);
  });
};

/** The line inside Docker's JSON, or the cell as it is. */
function messageOf(cell: string): string {
  try {
    const { log } = JSON.parse(cell);
    return typeof log === 'string' ? log.trimEnd() : cell;
  } catch {
    return cell;
  }
}

export const readNezhaLogs: Reader = (file) => {
  const times = new TimeReader({ zone: 'UTC' });
  return eachNamedRow(file, ['Timestamp', 'TimeUnixNano', 'PodName', 'Log'], (row, _line, extra) => {
    // Stack traces have an invalid TimeUnixNano, and they are the lines that matter most.
    const timeNs = /^1\d{18}$/.test(row.TimeUnixNano ?? '')
      ? unixTime(row.TimeUnixNano, 1n)
      : times.read(row.Timestamp);
    const pod = required(row.PodName, 'PodName');
    if (row.Log === undefined) throw new BadRow('it has no Log');
    const message = messageOf([row.Log, ...extra].join(',').replace(/,+$/, ''));
    file.log(timeNs, {
      component: serviceOfPod(pod),
      instance: pod,
      level: levelIn(message),
      message,
      trace_id: idOf(row.TraceID),
    });
  });
};

export const NEZHA_TRACE_COLUMNS = ['TraceID', 'SpanID', 'ParentID', 'PodName', 'OperationName', 'StartTimeUnixNano'];

export const readNezhaTraces: Reader = (file) =>
  eachNamedRow(file, NEZHA_TRACE_COLUMNS, (row) => {
    const startNs = unixTime(row.StartTimeUnixNano, 1n);
    const endNs = row.EndTimeUnixNano ? unixTime(row.EndTimeUnixNano, 1n) : startNs + unixTime(row.Duration, NS_PER_US);
    if (endNs < startNs) throw new BadRow('it ends before it starts');
    const pod = required(row.PodName, 'PodName');
    file.span(startNs, {
      trace_id: required(row.TraceID, 'TraceID'),
      span_id: required(row.SpanID, 'SpanID'),
      parent_span_id: row.ParentID === 'root' ? null : row.ParentID || null,
      component: serviceOfPod(pod),
      instance: pod,
      name: row.OperationName ?? '',
      duration_ms: Number(endNs - startNs) / 1e6,
      status: 'unset',
    });
  });
