import type { Filter } from '../../../contract/stack-templates.js';

type Apply = (value: string | number | boolean) => string;

const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';
const MOST_REMEMBERED = 20_000;

const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export const wordsOf = (name: string) =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .split(/[^a-z0-9]+/);

/** A stack trace spells the same few names many times. */
function ofWords(join: (words: string[]) => string): Apply {
  const known = new Map<unknown, string>();
  return (value) => {
    if (known.size > MOST_REMEMBERED) known.clear();
    const spelt = known.get(value) ?? join(wordsOf(`${value}`));
    known.set(value, spelt);
    return spelt;
  };
}

interface Stamp {
  year: string;
  month: string;
  monthName: string;
  day: string;
  clock: string;
  ms: string;
  us: string;
}

const ofTime =
  (write: (stamp: Stamp) => string): Apply =>
  (epochUs) => {
    const iso = new Date(Math.floor(Number(epochUs) / 1000)).toISOString();
    const month = iso.slice(5, 7);
    return write({
      year: iso.slice(0, 4),
      month,
      monthName: MONTHS.slice(3 * Number(month) - 3, 3 * Number(month)),
      day: iso.slice(8, 10),
      clock: iso.slice(11, 19),
      ms: iso.slice(20, 23),
      us: `${Number(epochUs) % 1e6}`.padStart(6, '0'),
    });
  };

/** What a number of milliseconds is multiplied by. */
export const UNITS: Partial<Record<Filter, number>> = { s: 0.001, us: 1000 };

export const APPLY: Record<Filter, Apply> = {
  pascal: ofWords((words) => words.map(capital).join('')),
  camel: ofWords(([first, ...rest]) => first + rest.map(capital).join('')),
  snake: ofWords((words) => words.join('_')),
  flat: ofWords((words) => words.join('')),
  upper: ofWords((words) => words.join('_').toUpperCase()),
  s: (ms) => `${Number(ms) / 1000}`,
  us: (ms) => `${Number(ms) * 1000}`,
  iso: ofTime(({ year, month, day, clock, ms }) => `${year}-${month}-${day}T${clock}.${ms}Z`),
  iso_us: ofTime(({ year, month, day, clock, us }) => `${year}-${month}-${day}T${clock}.${us}Z`),
  iso_s: ofTime(({ year, month, day, clock }) => `${year}-${month}-${day}T${clock}Z`),
  iso_hour: ofTime(({ year, month, day, clock }) => `${year}-${month}-${day}T${clock.slice(0, 2)}:00:00Z`),
  spaced: ofTime(({ year, month, day, clock, ms }) => `${year}-${month}-${day} ${clock}.${ms}`),
  comma: ofTime(({ year, month, day, clock, ms }) => `${year}-${month}-${day} ${clock},${ms}`),
  seconds: ofTime(({ year, month, day, clock }) => `${year}-${month}-${day} ${clock}`),
  slashed: ofTime(({ year, month, day, clock }) => `${year}/${month}/${day} ${clock}`),
  clf: ofTime(({ year, monthName, day, clock }) => `${day}/${monthName}/${year}:${clock} +0000`),
  redis: ofTime(({ year, monthName, day, clock, ms }) => `${day} ${monthName} ${year} ${clock}.${ms}`),
  klog: ofTime(({ month, day, clock, us }) => `${month}${day} ${clock}.${us}`),
  epoch: (epochUs) => (Number(epochUs) / 1e6).toFixed(6),
  epoch_ms: (epochUs) => `${Math.floor(Number(epochUs) / 1000)}`,
};
