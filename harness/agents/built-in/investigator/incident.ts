import { sum } from '../../../../contract/averages.js';
import type { Task } from '../../../../contract/task.js';
import type { Breach } from '../breach.js';
import { type Periods, periodsOf } from '../periods.js';

/** The two periods that the investigator compares: the calm one and the incident. */
export interface Incident extends Periods {
  /** The incident's length over the calm period's, to compare counts. */
  lengthRatio: number;
  /** Empty where the objectives are not known. */
  breaches: Breach[];
  badRequests: number;
}

export function frameIncident(task: Task, breaches: Breach[]): Incident {
  const periods = periodsOf(task);
  const onsetMs = breaches[0]?.onsetMs ?? periods.onsetMs;
  // A fault can build up for a long time before users feel it, so the calm period ends well before the breach.
  const calmUntilMs = Math.min(periods.calmUntilMs, onsetMs);
  const calmMs = Math.max(1, calmUntilMs - Date.parse(task.window.start));
  return {
    calmUntilMs,
    onsetMs,
    lengthRatio: (Date.parse(task.window.end) - onsetMs) / calmMs,
    breaches,
    badRequests: sum(breaches.map(({ badRequests }) => badRequests)),
  };
}
