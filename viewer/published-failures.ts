import { BLAME_NAMES, type Blame, SIGHT_NAMES, type Sight } from '../harness/scoring/failures/kinds.js';
import { failuresIn, type Postmortem } from '../harness/scoring/failures/postmortem.js';
import type { MarkedRun } from '../harness/scoring/marks.js';
import { casesOfOrigin } from '../harness/scoring/measure.js';
import type { Score } from '../harness/scoring/score.js';
import type { Disclosure } from './disclosure.js';

/** Wrong attempts by what they blamed, and by what they had of the cause's evidence. A count that is withheld is absent. */
export interface PublishedFailures {
  blamed: Partial<Record<Blame, number>>;
  sight: Partial<Record<Sight, number>>;
}

export function publishedFailures(run: MarkedRun, score: Score, disclosure: Disclosure): PublishedFailures | undefined {
  if (!score.failures) return undefined;
  const { cases } = casesOfOrigin(run, score.origin);
  const wrong = cases.flatMap((marked) => failuresIn(run, marked));
  const secret = new Set(
    cases.flatMap(({ label, attempts }) => (!disclosure.opens(label) && attempts.length > 0 ? label.case_id : [])),
  );
  const secretIn = (some: Postmortem[]) =>
    new Set(some.map(({ case_id }) => case_id).filter((id) => secret.has(id))).size;

  function counts<Name extends string>(names: Name[], nameOf: (one: Postmortem) => Name | null | undefined) {
    const shown = names
      .map((name) => ({ name, members: wrong.filter((one) => nameOf(one) === name) }))
      .filter(({ members }) => secret.size === 0 || disclosure.allowsSlice(secretIn(members), secret.size))
      .sort((a, b) => b.members.length - a.members.length);
    // The number of wrong attempts is nearly known, so the rest is a figure too. If it is small, one more joins it.
    const rest = wrong.filter((one) => !shown.some(({ name }) => name === nameOf(one)));
    if (!disclosure.allowsFigure(secretIn(rest))) shown.pop();
    return Object.fromEntries(shown.map(({ name, members }) => [name, members.length]));
  }

  return {
    blamed: counts(BLAME_NAMES, ({ blamed }) => blamed),
    sight: counts(SIGHT_NAMES, ({ links }) => links[0]?.sight),
  };
}
