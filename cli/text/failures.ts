import { percent } from '../../contract/percent.js';
import { BLAME_NAMES, BLAMES, SIGHT_NAMES, SIGHTS } from '../../harness/scoring/failures/kinds.js';
import type { Failures, SightCounts } from '../../harness/scoring/failures/summary.js';
import type { Score } from '../../harness/scoring/score.js';
import { table } from '../terminal.js';
import { count } from './figures.js';

const SIGHT_TITLES = SIGHT_NAMES.map((sight) => SIGHTS[sight].title);
const sightCells = (counts: SightCounts) => SIGHT_NAMES.map((sight) => counts[sight] || '.');

/** An agent that was not shown the cause must search better, and one that was must reason better. */
function mendFirst({ blamed: [worst] }: Failures): string[] {
  if (!worst) return [];
  const { title, advice } = BLAMES[worst.blamed];
  const { shown, nearby, unseen } = worst.cause;
  const known = shown + nearby + unseen;
  const lesson =
    2 * shown > known
      ? `It was shown the cause's evidence in ${shown} of ${known}, so look at its reasoning before its search.`
      : `It was not shown the cause's evidence in ${known - shown} of ${known}, so look at its search before its reasoning.`;
  return [`Mend first: ${title.toLowerCase()}. ${advice}`, ...(known > 0 ? [lesson] : [])];
}

export function failuresText(failures: Failures): string | undefined {
  const { attempts, blamed, cause, other_links } = failures;
  if (attempts === 0) return undefined;
  const others = SIGHT_NAMES.filter((sight) => other_links[sight] > 0).map(
    (sight) => `${other_links[sight]} ${SIGHTS[sight].title.toLowerCase()}`,
  );
  return [
    table([
      ['Why it failed', 'Attempts', 'Share', 'The cause:', ...SIGHT_TITLES],
      ...blamed.map((row) => [
        BLAMES[row.blamed].title,
        row.attempts,
        percent(row.attempts / attempts, 0),
        '',
        ...sightCells(row.cause),
      ]),
      ['All', attempts, '', '', ...sightCells(cause)],
    ]),
    ...(others.length > 0 ? [`The other links of those chains: ${others.join(', ')}.`] : []),
    ...(cause.unknown > 0 ? ['Unknown: the agent could read the files itself, or left no transcript.'] : []),
    ...mendFirst(failures),
  ].join('\n');
}

/** What `score --failures` adds. */
export function failedAttemptsText({ failures, failed_attempts: listed }: Score): string | undefined {
  if (!listed) return undefined;
  if (!failures)
    return 'No case here has a story to explain a failure by. Stories are in the hidden half of a platform testbed.';
  const rows = listed.map(({ case_id, repeat, answer, blamed, links }) => [
    case_id,
    repeat,
    answer ?? '-',
    blamed ? BLAMES[blamed].title : '',
    links
      .map(
        ({ entity, sight, call }) => `${entity} (${SIGHTS[sight].title.toLowerCase()}${call ? `, call ${call}` : ''})`,
      )
      .join(' > ') || 'no fault',
  ]);
  const withheld = failures.attempts - listed.length;
  return [
    ...(rows.length > 0
      ? [table([['Case', 'Repeat', 'Answer', 'Blamed', 'From the cause to the site'], ...rows])]
      : []),
    ...(withheld > 0 ? [`Not listed: ${count(withheld, 'wrong attempt')} on secret cases. --reveal lists them.`] : []),
    ...(failures.attempts === 0 ? ['No attempt on a case with a story was wrong.'] : []),
  ].join('\n');
}

/** Each agent's wrong attempts, for a leaderboard. A kind that no agent has gets no column. */
export function failuresByAgentText(rows: { name: string; score: Score }[]): string | undefined {
  const agents = rows.flatMap(({ name, score: { failures } }) => (failures ? { name, ...failures } : []));
  const attemptsAt = ({ blamed }: Failures, kind: string) => blamed.find((row) => row.blamed === kind)?.attempts;
  const kinds = BLAME_NAMES.filter((kind) => agents.some((agent) => attemptsAt(agent, kind)));
  if (kinds.length === 0) return undefined;
  const causeShown = ({ cause: { shown, nearby, unseen, unknown } }: Failures) => {
    const known = shown + nearby + unseen;
    return known > 0 ? `${shown} of ${known}` : unknown > 0 ? 'unknown' : '-';
  };
  return table([
    ['Why it failed', 'Wrong', ...kinds.map((kind) => BLAMES[kind].title), 'Cause shown'],
    ...agents.map((agent) => [
      agent.name,
      agent.attempts,
      ...kinds.map((kind) => attemptsAt(agent, kind) ?? '.'),
      causeShown(agent),
    ]),
  ]);
}
