import type { BuiltIn } from './built-in.js';
import { meanAndDeviation, scoreSeries, splitTimeMs } from './metric-ranking.js';
import { nameCauses } from './name-causes.js';

/** Blames the component whose series rose by the most standard deviations. */
export const nSigma: BuiltIn = {
  version: '1',
  usesCatalog: true,
  diagnose({ task, metrics }) {
    const signals = scoreSeries(metrics, splitTimeMs(task), meanAndDeviation);
    return nameCauses(
      task,
      signals.map(({ component }) => component),
      signals,
    );
  },
};
