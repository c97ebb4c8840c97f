import { percent } from '../../contract/percent.js';
import type { Leaderboard, LeaderboardRow, Track } from '../../harness/comparison/leaderboard.js';
import { table } from '../terminal.js';
import { effortText, hopsText } from './effort.js';
import { failuresByAgentText } from './failures.js';
import { cells, count, dollars, figure, floorsText, overridesText, paragraphs } from './figures.js';

export function leaderboardText({ rows, tracks, testbed, partition, origin, floors }: Leaderboard): string {
  const { cases = 0, method, unresolved_cases: unresolved = [], breakdowns, overrides = {} } = rows[0]?.score ?? {};
  const priced = rows.some(({ score }) => score.cost.total_usd);
  const letter = (runId: string) => rowLetter(rows.findIndex(({ run_id }) => run_id === runId));
  const header = [
    '',
    'Rank',
    'Agent',
    ...(rows[0]?.score.live ? ['Harm avoided', 'Interval', 'Resolved'] : []),
    'Accuracy',
    `${percent(method?.confidence ?? 0.95, 0)} interval`,
    'Component',
    'Tied with',
  ];
  const lines = rows.map((row) => [
    letter(row.run_id),
    row.rank ?? '-',
    row.name,
    ...(row.score.harm_avoided ? [...cells(row.score.harm_avoided), figure(row.score.resolved?.estimate ?? null)] : []),
    ...cells(row.score.accuracy),
    figure(row.score.component_accuracy.estimate),
    row.tied_with.map(letter).join(' '),
    ...(priced ? [`${figure(row.score.cost.per_case_usd.estimate, dollars)}${row.on_frontier ? ' *' : ''}`] : []),
    row.test_runs,
    row.score.agent.uses_catalog === null ? 'undeclared' : row.score.agent.uses_catalog ? 'yes' : 'no',
    remarks(row),
  ]);
  return paragraphs(
    `${testbed.name}, ${partition} partition: ${count(cases, `${origin} case`)}. Floors: ${floorsText(floors)}.`,
    table([[...header, ...(priced ? ['Cost/case'] : []), 'Test runs', 'Uses catalog'], ...lines]),
    hopsText(rows),
    effortText(rows),
    failuresByAgentText(rows),
    ...tracks.filter(({ places }) => places.length < rows.length).map((track) => trackText(track, rows)),
    [
      'Agents are tied where paired tests, corrected for their number, cannot separate them.',
      priced && '* On the frontier: no other agent is both as cheap and as accurate.',
      overridesText(overrides),
      method?.too_few_families,
      unresolved.length > 0 && `Left out as unresolved: ${count(unresolved.length, 'case')}.`,
      ...(breakdowns?.origin ?? []).map(
        ({ name }) => name !== origin && `The ${name} cases are ranked apart: add --origin ${name}.`,
      ),
      ...rows.map(({ name, score }) => score.unranked && `${name} is unranked: ${score.unranked}.`),
    ]
      .filter(Boolean)
      .join('\n'),
  );
}

/** a to z, then aa, ab and so on. */
function rowLetter(index: number): string {
  return (index >= 26 ? rowLetter(Math.floor(index / 26) - 1) : '') + String.fromCharCode(97 + (index % 26));
}

function remarks({ score }: LeaderboardRow): string {
  const { judge } = score.explanations;
  return [
    score.run.isolation === 'none' && 'unisolated',
    score.mapper && `prose, mapped by ${score.mapper.model}`,
    score.mapper?.corrected && `${score.mapper.corrected} corrected`,
    score.agent.settings.oracle && 'oracle',
    score.run.partial && 'partial',
    !score.complete && 'incomplete',
    score.cost.guess && 'cost guessed',
    score.gaps.count > 0 && count(score.gaps.count, 'gap'),
    judge && `explanations ${figure(judge.overall.estimate)}${judge.calibrated ? '' : ' (uncalibrated judge)'}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function trackText({ fixed, value, places }: Track, rows: LeaderboardRow[]): string {
  const lines = places.flatMap(({ run_id, rank }) =>
    rows
      .filter((row) => row.run_id === run_id)
      .map(({ name, score }) => [rank, name, ...cells(score.harm_avoided ?? score.accuracy)]),
  );
  return `With the ${fixed} fixed at ${value}:\n${table(lines)}`;
}
