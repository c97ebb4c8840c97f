import { heuristic } from './heuristic.js';
import { medianAndQuartiles } from './metric-ranking.js';

/** Blames the component whose series moved by the most interquartile ranges, as BARO's scorer does. */
export const robustScale = heuristic(medianAndQuartiles);
