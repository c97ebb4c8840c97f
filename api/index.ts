export { IncompleteError, InputError } from '../contract/errors.js';
export type { Comparison } from '../harness/comparison/compare.js';
export type { Leaderboard } from '../harness/comparison/leaderboard.js';
export type { Score } from '../harness/scoring/score.js';
export { type CompareOptions, compare } from './compare.js';
export { type ExperimentOptions, experiment } from './experiment.js';
export { type LeaderboardOptions, leaderboard } from './leaderboard.js';
export { type RunOptions, type RunSummary, run } from './run.js';
export { type ScoreOptions, score } from './score.js';
