import { stringify } from 'csv-stringify/sync';
import { InputError } from '../../contract/errors.js';
import { METRIC_KEYS } from '../../contract/metrics.js';
import { isoOfNs } from '../../contract/nanoseconds.js';
import type { Measurements } from '../files/input-file.js';
import { grouped, Spool, type SpoolFolder } from './spool.js';
import { timeKey } from './timeline.js';

const MAX_METRIC_COLUMNS = 2000;

/** Gathers measurements that come in any order into the rows of metrics.csv. */
export class MetricRows {
  private readonly spool: Spool;
  private readonly numbers = new Map<string, number>();
  /** For each series, the times that it has, and those at which it has two values. */
  private readonly tallies = new Map<string, { times: number[]; clashes: number[] }>();
  private added = 0;

  constructor(folder: SpoolFolder) {
    this.spool = new Spool(folder);
  }

  get columns(): string[] {
    return [...this.numbers.keys()].sort();
  }

  add(timeNs: bigint, component: string, instance: string, values: Measurements): void {
    const cells = values.map(([metric, value]) => `${this.numberOf(metric)}=${value}`);
    const order = (this.added++).toString(36).padStart(8, '0');
    this.spool.add(`${timeKey(timeNs)}${JSON.stringify([component, instance])}\t${[order, ...cells].join(' ')}`);
  }

  /** The lines of the file. Where a series has two values at one time, the first stands and `onClash` is told. */
  *lines(onClash: (series: string, reason: string) => void): Generator<string> {
    const { columns } = this;
    const places = [...this.numbers.keys()].map((metric) => columns.indexOf(metric));
    yield stringify([[...Object.keys(METRIC_KEYS), ...columns]], { eof: false });
    for (const [key, parts] of grouped(this.spool.sorted())) {
      const time = isoOfNs(BigInt(key.slice(0, 19)));
      const names: string[] = JSON.parse(key.slice(19));
      const cells = columns.map(() => '');
      const tally = this.tallies.get(key.slice(19)) ?? { times: [], clashes: [] };
      const clashing = new Set<number>();
      this.tallies.set(key.slice(19), tally);
      for (const cell of parts.flatMap((part) => part.split(' ').slice(1))) {
        const [number, value = ''] = cell.split('=');
        const place = places[Number(number)] ?? 0;
        if (!cells[place]) tally.times[place] = (tally.times[place] ?? 0) + 1;
        cells[place] ||= value;
        if (cells[place] === value) continue;
        clashing.add(place);
        onClash(`${columns[place]} of ${names[1]}`, `${value} is a second value at ${time}, after ${cells[place]}`);
      }
      for (const place of clashing) tally.clashes[place] = (tally.clashes[place] ?? 0) + 1;
      yield `${time},${stringify([names], { eof: false })},${cells.join(',')}`;
    }
  }

  /** Once the lines are taken: a series with two values at most of its times, which is really several. */
  merged(): string | undefined {
    for (const [names, { times, clashes }] of this.tallies) {
      const place = clashes.findIndex((count = 0, i) => count > 1 && 2 * count > (times[i] ?? 0));
      if (place >= 0)
        return `${this.columns[place]} of ${JSON.parse(names)[1]} has two values at ${clashes[place]} of its ${times[place]} times`;
    }
    return undefined;
  }

  private numberOf(metric: string): number {
    const number = this.numbers.get(metric) ?? this.numbers.size;
    if (number >= MAX_METRIC_COLUMNS) {
      throw new InputError(
        `"${metric}" is past the limit of ${MAX_METRIC_COLUMNS} metrics in a case. Each set of labels counts as one, so sum over those that have many values.`,
      );
    }
    this.numbers.set(metric, number);
    return number;
  }
}
