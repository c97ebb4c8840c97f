import type { MarkedCase, MarkedRun } from '../marks.js';
import { BLAME_NAMES, type Blame, SIGHT_NAMES, type Sight } from './kinds.js';
import { failuresIn } from './postmortem.js';
import type { LinkSight } from './sight.js';
import { toldCase } from './told-case.js';

export type SightCounts = Record<Sight, number>;

/** Why a run's wrong attempts failed, on the cases that have a story. These are plain counts, with no weights. */
export interface Failures {
  attempts: number;
  /** The commonest first. `cause` counts those on fault cases by what they had of the cause's evidence. */
  blamed: { blamed: Blame; attempts: number; cause: SightCounts }[];
  /** The same over all of them, and over the further links of their chains. */
  cause: SightCounts;
  other_links: SightCounts;
}

function countSights(links: LinkSight[]): SightCounts {
  const counts = SIGHT_NAMES.map((name) => [name, links.filter(({ sight }) => sight === name).length]);
  return Object.fromEntries(counts);
}

/** There is none where no case has a story. */
export function failuresOf(run: MarkedRun, cases: readonly MarkedCase[]): Failures | undefined {
  if (!cases.some(({ label }) => toldCase(run.testbed, label))) return undefined;
  const wrong = cases.flatMap((marked) => failuresIn(run, marked));
  const causesOf = (some: typeof wrong) => countSights(some.flatMap(({ links }) => links.slice(0, 1)));
  const groups = BLAME_NAMES.flatMap((blamed) => {
    const members = wrong.filter((one) => one.blamed === blamed);
    return members.length > 0 ? { blamed, attempts: members.length, cause: causesOf(members) } : [];
  });
  return {
    attempts: wrong.length,
    blamed: groups.sort((a, b) => b.attempts - a.attempts),
    cause: causesOf(wrong),
    other_links: countSights(wrong.flatMap(({ links }) => links.slice(1))),
  };
}
