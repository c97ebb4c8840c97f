import { byBestSeries, heuristic } from './heuristic.js';
import { FOR_N_SIGMA } from './least-spreads.js';
import { meanAndDeviation } from './metric-ranking.js';
import { N_SIGMA_ON_PLATFORM } from './platform-spreads.js';

/** Blames the component whose series moved by the most standard deviations. */
export const nSigma = heuristic({
  scale: meanAndDeviation,
  leastSpreads: FOR_N_SIGMA,
  platformSpreads: N_SIGMA_ON_PLATFORM,
  rankerFor: () => byBestSeries,
});
