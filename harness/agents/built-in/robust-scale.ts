import { byBestSeries, heuristic } from './heuristic.js';
import { FOR_ROBUST_SCALE } from './least-spreads.js';
import { medianAndQuartiles } from './metric-ranking.js';
import { ROBUST_SCALE_ON_PLATFORM } from './platform-spreads.js';

/** Blames the component whose series moved by the most interquartile ranges, as BARO's scorer does. */
export const robustScale = heuristic({
  scale: medianAndQuartiles,
  leastSpreads: FOR_ROBUST_SCALE,
  platformSpreads: ROBUST_SCALE_ON_PLATFORM,
  rankerFor: () => byBestSeries,
});
