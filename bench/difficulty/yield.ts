import { difficultySchema, type Label } from '../../contract/label.js';
import { percent } from '../../contract/percent.js';
import { markdownTable, type Target } from './targets.js';

type Scenario = Pick<Label, 'fault' | 'difficulty'>;

/** Every scenario that was tried, in any partition. */
export interface Draws {
  kept: readonly Scenario[];
  rejected: readonly Scenario[];
}

function tally({ kept, rejected }: Draws, holds: (scenario: Scenario) => boolean) {
  const passed = kept.filter(holds).length;
  const tried = passed + rejected.filter(holds).length;
  return { share: passed / tried, text: tried > 0 ? `${percent(passed / tried, 0)} (${passed}/${tried})` : '' };
}

const hasFault = ({ fault }: Scenario) => fault !== null;
const faultsOf = ({ kept, rejected }: Draws) =>
  [...new Set([...kept, ...rejected].flatMap(({ fault }) => fault ?? []))].sort();

export function yieldTable(draws: Draws): string {
  const row = (name: string, holds: (scenario: Scenario) => boolean) => [
    name,
    tally(draws, holds).text,
    ...difficultySchema.options.map((level) => tally(draws, (one) => holds(one) && one.difficulty === level).text),
  ];
  return markdownTable(
    ['Yield', 'all', ...difficultySchema.options],
    [
      ...faultsOf(draws).map((id) => row(id, ({ fault }) => fault === id)),
      row('all faults', hasFault),
      row('none', (one) => !hasFault(one)),
    ],
  );
}

export function yieldTargets(draws: Draws): Target[] {
  const [worst] = faultsOf(draws)
    .map((id) => ({ id, share: tally(draws, ({ fault }) => fault === id).share }))
    .sort((a, b) => a.share - b.share);
  const faulty = draws.kept.filter(hasFault);
  const hardShare = faulty.filter(({ difficulty }) => difficulty === 'hard').length / faulty.length;
  return [
    { what: 'Yield of fault scenarios', share: tally(draws, hasFault).share, bound: 'at least', limit: 0.6 },
    {
      what: `Lowest yield (${worst?.id ?? 'no fault'})`,
      share: worst?.share ?? Number.NaN,
      bound: 'at least',
      limit: 0.25,
    },
    { what: 'Fault cases that are hard', share: hardShare, bound: 'at least', limit: 1 / 3 },
  ];
}
