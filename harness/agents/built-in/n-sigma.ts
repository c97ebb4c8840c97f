import { byBestSeries, heuristic } from './heuristic.js';
import { FOR_N_SIGMA } from './least-spreads.js';
import { meanAndDeviation } from './metric-ranking.js';

/** Blames the component whose series moved by the most standard deviations. */
export const nSigma = heuristic({ scale: meanAndDeviation, leastSpreads: FOR_N_SIGMA, rankerFor: () => byBestSeries });
