import type { BuiltIn } from './built-in.js';
import { medianAndQuartiles, scoreSeries, splitTimeMs } from './metric-ranking.js';
import { nameCauses } from './name-causes.js';

/** Blames the component whose series rose by the most interquartile ranges, as BARO's scorer does. */
export const robustScale: BuiltIn = {
  version: '1',
  usesCatalog: true,
  diagnose({ task, metrics }) {
    const signals = scoreSeries(metrics, splitTimeMs(task), medianAndQuartiles);
    return nameCauses(
      task,
      signals.map(({ component }) => component),
      signals,
    );
  },
};
