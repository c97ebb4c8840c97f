import { heuristic } from './heuristic.js';
import { meanAndDeviation } from './metric-ranking.js';

/** Blames the component whose series moved by the most standard deviations. */
export const nSigma = heuristic(meanAndDeviation);
