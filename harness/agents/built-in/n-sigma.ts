import { byBestSeries, heuristic } from './heuristic.js';
import { FOR_RANKING } from './least-spreads.js';
import { meanAndDeviation } from './metric-ranking.js';

/** Blames the component whose series moved by the most standard deviations. */
export const nSigma = heuristic({ scale: meanAndDeviation, leastSpreads: FOR_RANKING, rankerFor: () => byBestSeries });
