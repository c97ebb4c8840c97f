import type { ChangedSignals } from '../contract/case-record.js';
import type { AnyMetric } from '../contract/platform-metrics.js';
import { markdownTable } from './difficulty/targets.js';

const LEAST_FAULTS = 4;

/** A fault case, as it looks at its site. */
export interface Sighting {
  fault: string;
  site: string;
  siteKind: string;
  /** What is blamed: the site itself, or the kind of some other entity. */
  blamed: string;
  changed: ChangedSignals;
}

const rises = ({ site, changed }: Sighting, name: AnyMetric) =>
  changed.metrics.some(
    ({ component, metric, direction }) => component === site && metric === name && direction === 'up',
  );

const SYMPTOMS: Record<string, (one: Sighting) => boolean> = {
  'A slow database': (one) => one.siteKind === 'database' && rises(one, 'latency_p95_ms'),
  Restarts: (one) => rises(one, 'restarts_total'),
  'Refused calls': ({ site, changed }) =>
    changed.logs.some(({ pattern }) => pattern.includes(site) && /refused/i.test(pattern)),
  'A growing queue': (one) => one.siteKind === 'queue' && rises(one, 'queue_depth'),
  'An exhausted pool': (one) => rises(one, 'pool_waiting'),
};

/** For each common symptom, the faults that show it at the site. It needs four, with more than one sort of entity blamed. */
export function lookAlikes(sightings: readonly Sighting[]): { table: string; met: boolean } {
  const found = Object.entries(SYMPTOMS).map(([symptom, shows]) => {
    const distinct = (key: 'fault' | 'blamed') => [...new Set(sightings.filter(shows).map((one) => one[key]))].sort();
    return { symptom, faults: distinct('fault'), blamed: distinct('blamed') };
  });
  return {
    table: markdownTable(
      ['At the site', 'Faults', 'Blamed', 'Which'],
      found.map(({ symptom, faults, blamed }) => [symptom, `${faults.length}`, blamed.join(', '), faults.join(', ')]),
    ),
    met: found.every(({ faults, blamed }) => faults.length >= LEAST_FAULTS && blamed.length > 1),
  };
}
