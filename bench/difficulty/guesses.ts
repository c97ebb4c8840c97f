import { type Label, rightCausesOf } from '../../contract/label.js';
import { percent } from '../../contract/percent.js';
import { splitCause } from '../../contract/task.js';
import { markdownTable } from './targets.js';

/** One answer to one case. */
export interface Guess {
  label: Label;
  /** Of the entity that is to blame. */
  kind: string | undefined;
  causeId: string;
  faults: readonly { id: string }[];
}

type Test = (guess: Guess) => boolean;

export const namesCause: Test = ({ label, causeId }) => rightCausesOf(label).includes(causeId);
export const namesEntity: Test = ({ label, causeId, faults }) =>
  splitCause(causeId, faults).component === label.component;
export const shareOf = (guesses: readonly Guess[], test: Test) => guesses.filter(test).length / guesses.length;

const hasFault: Test = ({ label }) => label.component !== null;
const isPlace: Test = ({ kind }) => kind === 'node' || kind === 'zone';
const isOffPath: Test = ({ kind }) => kind === 'job' || kind === 'client';

function slicesOf(guesses: readonly Guess[]): [name: string, holds: Test][] {
  const all: [string, Test] = ['all fault cases', hasFault];
  const hops = [...new Set(guesses.flatMap(({ label }) => label.hops ?? []))].sort((a, b) => a - b);
  if (hops.length === 0) return [all];
  return [
    all,
    ['components', (it) => hasFault(it) && !isPlace(it)],
    ['of them, services and stores', (it) => hasFault(it) && !isPlace(it) && !isOffPath(it)],
    ['of them, jobs and clients', isOffPath],
    ['nodes and zones', isPlace],
    ...hops.map((count): [string, Test] => [`hops: ${count}`, ({ label }) => label.hops === count]),
  ];
}

/** Plain shares of cases, with a column for each guesser. All must have answered the same cases. */
export function guessesTable(byGuesser: ReadonlyMap<string, readonly Guess[]>): string {
  const [first = []] = byGuesser.values();
  const row = (name: string, holds: Test, ...tests: Test[]) => [
    name,
    String(first.filter(holds).length),
    ...Array.from(byGuesser.values(), (guesses) =>
      tests.map((test) => percent(shareOf(guesses.filter(holds), test), 0)).join(' / '),
    ),
  ];
  const rows = [
    ...slicesOf(first).map(([name, holds]) => row(name, holds, namesEntity, namesCause)),
    row('no fault', (it) => !hasFault(it), namesCause),
  ];
  return markdownTable(
    ['Right entity / exact cause', 'Cases', ...byGuesser.keys()],
    rows.filter(([, cases]) => cases !== '0'),
  );
}
