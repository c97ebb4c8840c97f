import { expect, test } from 'vitest';
import { leaderboardText } from '../../../cli/text/leaderboard.js';
import { buildLeaderboard } from '../../../harness/comparison/leaderboard.js';
import { scoreRun } from '../../../harness/scoring/score.js';
import { madeUpLabels, marker, rightIf } from '../../fixtures/made-up-marks.js';
import { workspace } from '../../fixtures/workspace.js';

const mark = marker(workspace()());
const labels = madeUpLabels(30);

/** An agent that gets `right` of the 90 cases, spread evenly over the categories. */
function entrant(name, right, { cost_usd, agent, ...options } = {}) {
  const answer = rightIf((i, { category }) => 3 * i + ['compute', 'memory', 'none'].indexOf(category) < right);
  const marked = mark(labels, (label) => ({ cause_id: answer(label), usage: { cost_usd } }), {
    agent: { name, ...agent },
    ...options,
  });
  return { marked, score: scoreRun(marked) };
}
const column = ({ rows }, field) => Object.fromEntries(rows.map((row) => [row.name, row[field]]));

test('agents that the paired tests cannot separate share a rank', () => {
  const board = buildLeaderboard([entrant('weak', 10), entrant('close', 69), entrant('best', 70)]);
  expect(Object.entries(column(board, 'rank'))).toEqual([
    ['best', 1],
    ['close', 1],
    ['weak', 3],
  ]);
  expect(column(board, 'tied_with')).toEqual({ best: [board.rows[1].run_id], close: [board.rows[0].run_id], weak: [] });
});

test('a gap that stands alone can fall to the correction for many tests', () => {
  const [a, b] = [entrant('a', 46), entrant('b', 40)];
  expect(column(buildLeaderboard([a, b]), 'rank')).toEqual({ a: 1, b: 2 });
  expect(column(buildLeaderboard([a, b, entrant('c', 43), entrant('d', 44)]), 'rank')).toEqual({
    a: 1,
    b: 1,
    c: 1,
    d: 1,
  });
});

test('the frontier holds the agents that none beats on both cost and accuracy', () => {
  const board = buildLeaderboard([
    entrant('dear', 80, { cost_usd: 2 }),
    entrant('wasteful', 50, { cost_usd: 1 }),
    entrant('cheap', 60, { cost_usd: 0.1 }),
    entrant('unpriced', 90),
  ]);
  expect(column(board, 'on_frontier')).toEqual({ dear: true, wasteful: false, cheap: true, unpriced: false });
});

test('tracks hold the scaffold or the model fixed', () => {
  const of = (model, scaffold, right) => entrant(`${model} ${scaffold}`, right, { agent: { model, scaffold } });
  const { tracks } = buildLeaderboard([of('large', 'tools', 80), of('small', 'tools', 40), of('small', 'digest', 39)]);
  expect(tracks.map(({ fixed, value, places }) => [fixed, value, places.map(({ rank }) => rank)])).toEqual([
    ['scaffold', 'tools', [1, 2]],
    ['model', 'small', [1, 1]],
  ]);
});

test('a row shows test runs, declared use of the catalog and isolation, and a partial run is unranked', () => {
  const keen = entrant('keen', 50, { agent: { uses_catalog: true }, isolation: 'none' });
  const logged = ['earlier', keen.score.run.id].map((run_id) => ({ run_id, agent: 'keen', partition: 'test' }));
  const board = buildLeaderboard([entrant('trial', 90, { partial: true }), keen], logged);
  expect(column(board, 'rank')).toEqual({ keen: 1, trial: null });
  expect(leaderboardText(board)).toMatch(/keen .* 2 +yes +unisolated\n.*trial .* 1 +undeclared +partial/);
});

test('runs of another protocol, and one run given twice, are refused', () => {
  const one = entrant('one', 50);
  expect(() => buildLeaderboard([one, entrant('two', 50, { protocol: { max_tool_calls: 5 } })])).toThrow(
    /protocol.max_tool_calls \(60 against 5\)/,
  );
  expect(() => buildLeaderboard([one, { ...one, marked: { ...one.marked, run: { ...one.marked.run } } }])).toThrow(
    /the same run/,
  );
});
