import { stringify } from 'csv-stringify/sync';
import { InputError } from '../../contract/errors.js';
import { METRIC_KEYS } from '../../contract/metrics.js';
import { isoOfNs } from '../../contract/nanoseconds.js';
import type { Measurements } from '../files/input-file.js';
import { grouped, Spool, type SpoolFolder } from './spool.js';
import { timeKey } from './timeline.js';

const MAX_METRIC_COLUMNS = 2000;

/** Of one series: its times, those with two values, and those whose value is from another file than the one before. */
interface Tally {
  times: number;
  clashes: number;
  turns: number;
  file: string;
}

/** Gathers measurements that come in any order into the rows of metrics.csv. */
export class MetricRows {
  private readonly spool: Spool;
  private readonly numbers = new Map<string, number>();
  private readonly paths = new Map<string, number>();
  /** By instance, and then by column. */
  private readonly tallies = new Map<string, Tally[]>();
  private added = 0;

  constructor(folder: SpoolFolder) {
    this.spool = new Spool(folder);
  }

  get columns(): string[] {
    return [...this.numbers.keys()].sort();
  }

  add(timeNs: bigint, component: string, instance: string, values: Measurements, path: string): void {
    if (!this.paths.has(path)) this.paths.set(path, this.paths.size);
    const cells = values.map(([metric, value]) => `${this.numberOf(metric)}=${value}`);
    const order = (this.added++).toString(36).padStart(8, '0');
    this.spool.add(
      `${timeKey(timeNs)}${JSON.stringify([component, instance])}\t${[order, this.paths.get(path), ...cells].join(' ')}`,
    );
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
      const tallies = this.tallies.get(key.slice(19)) ?? [];
      this.tallies.set(key.slice(19), tallies);
      const clashing = new Set<Tally>();
      for (const [, file = '', ...pairs] of parts.map((part) => part.split(' '))) {
        for (const [number, value = ''] of pairs.map((pair) => pair.split('='))) {
          const place = places[Number(number)] ?? 0;
          const tally = tallies[place] ?? { times: 0, clashes: 0, turns: 0, file };
          if (!cells[place]) {
            cells[place] = value;
            tally.times++;
            if (tally.file !== file) tally.turns++;
            tally.file = file;
            tallies[place] = tally;
          } else if (cells[place] !== value) {
            clashing.add(tally);
            onClash(`${columns[place]} of ${names[1]}`, `${value} is a second value at ${time}, after ${cells[place]}`);
          }
        }
      }
      for (const tally of clashing) tally.clashes++;
      yield `${time},${stringify([names], { eof: false })},${cells.join(',')}`;
    }
  }

  /** Once the lines are taken: how some series shows that it is really several. */
  merged(): string | undefined {
    for (const [names, tallies] of this.tallies) {
      for (const [place, tally] of Object.entries(tallies)) {
        const { times, clashes, turns } = tally;
        const series = () => `${this.columns[Number(place)]} of ${JSON.parse(names)[1]}`;
        if (clashes > 1 && 2 * clashes > times) return `${series()} has two values at ${clashes} of its ${times} times`;
        if (turns > 2 && 2 * turns > times)
          return `${series()} takes its ${times} values from different files by turns`;
      }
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
