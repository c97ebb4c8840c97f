import { InputError } from '../../contract/errors.js';
import { BadRow, quoted } from './bad-row.js';
import { type DecimalMark, localMeasurement } from './numbers.js';

type Scale = [base: string, factor: number];

const UNFORMATTED = 'In Grafana, export with "Formatted data" off';
const WITH_UNIT = /^([+\-−]?\d[\d.,' \u00a0]*?)[ \u00a0]?([%°µμa-z][a-z/ ]{0,11})$/i;
const COUNTS = { K: 1e3, k: 1e3, M: 1e6, Mil: 1e6, Bil: 1e9, Tri: 1e12 };
const DURATIONS = { ns: 1e-6, µs: 1e-3, μs: 1e-3, us: 1e-3, ms: 1, s: 1e3, sec: 1e3 };
const LONG_DURATIONS = { min: 6e4, hour: 36e5, day: 864e5, week: 6048e5 };
const SIZES = { '': 1, k: 1e3, K: 1e3, M: 1e6, G: 1e9, T: 1e12, Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30, Ti: 2 ** 40 };
const RATES = 'req/s ops/s c/s rd/s wr/s io/s p/s msg/s rps ops iops reqps req/m ops/m c/m'.split(' ');

const scaled = (factors: Record<string, number>, base: string, suffix = '') =>
  Object.entries(factors).map(([name, factor]): [string, Scale] => [name + suffix, [base, factor]]);

/** The units that a panel prints. It changes prefix from cell to cell, so each is turned into one base. */
const SCALES = new Map<string, Scale>([
  ...scaled(COUNTS, ''),
  ...scaled({ ...DURATIONS, ...LONG_DURATIONS }, 'ms'),
  ...scaled(LONG_DURATIONS, 'ms', 's'),
  ...Object.entries({ B: 'bytes', 'B/s': 'bytes/s', b: 'bits', 'b/s': 'bits/s', bps: 'bits/s' }).flatMap(
    ([suffix, base]) => scaled(SIZES, base, suffix),
  ),
  ...RATES.flatMap((rate) => [' ', ''].flatMap((gap) => scaled(COUNTS, rate, gap + rate))),
  ...['%', '°C', 'cores', 'bytes', ...RATES].map((unit): [string, Scale] => [unit, [unit, 1]]),
]);

/** A cell less any unit after its number. */
export function numberIn(cell: string): string {
  return WITH_UNIT.exec(cell)?.[1] ?? cell;
}

/** Reads the cells of one series, with or without units, into one unit. */
export class SeriesCells {
  /** The unit of the values given, if cells state one. */
  unit: string | undefined;
  private first: { cell: string; base: string } | undefined;

  constructor(
    private readonly mark: DecimalMark | undefined,
    private readonly wantedUnit: string | undefined,
  ) {}

  read(cell: string): number | null {
    const [, digits = cell, unit] = WITH_UNIT.exec(cell) ?? [];
    const scale: Scale | undefined = unit === undefined ? ['', 1] : SCALES.get(unit);
    if (!scale) throw new BadRow(`${quoted(cell)} is not a number in a known unit. ${UNFORMATTED}`);
    const [number, [base, factor]] = [localMeasurement(digits, this.mark), scale];
    if (number === null || (number === 0 && !unit)) return number;
    this.first ??= { cell, base };
    if (this.first.base !== base) {
      throw new InputError(`${quoted(this.first.cell)} and ${quoted(cell)} are not in one unit. ${UNFORMATTED}.`);
    }
    if (!unit) return number;
    const wanted = SCALES.get(this.wantedUnit?.replace(/^seconds?$/, 's') ?? '');
    const converts = wanted?.[0] === base;
    this.unit = (converts ? this.wantedUnit : base) || this.wantedUnit;
    return Number(((number * factor) / (converts ? wanted[1] : 1)).toPrecision(15));
  }
}
