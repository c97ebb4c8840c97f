export { IncompleteError, InputError } from '../contract/errors.js';
export type { Leaderboard } from '../harness/comparison/leaderboard.js';
export type { Score } from '../harness/scoring/score.js';
export { type LeaderboardOptions, leaderboard } from './leaderboard.js';
export { type RunOptions, type RunSummary, run } from './run.js';
export { type ScoreOptions, score } from './score.js';
