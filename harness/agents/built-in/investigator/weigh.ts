import { splitCause, type Task } from '../../../../contract/task.js';
import type { Findings } from './findings.js';
import { READINGS } from './readings/index.js';
import type { Reading } from './readings/reading.js';
import { lineUp, type Suspect } from './suspect.js';

export interface Hypothesis {
  id: string;
  suspect: Suspect;
  reading: Reading | undefined;
  score: number;
}

/** Where no fault fits, the place where the trails end still gives the component. */
const PLACE_WEIGHT = 0.1;
/** A fault that the investigator has no reading of wins where the trails end and no known fault fits. */
const UNKNOWN_FIT = 0.2;

/** What is left of a fit, however good, in a component that no bad request comes near. */
const OFF_PATH_WEIGHT = 0.3;

/** Every allowed cause, likeliest first. */
export function weighCauses(task: Pick<Task, 'allowed_causes' | 'faults'>, findings: Findings): Hypothesis[] {
  const suspects = lineUp(findings);
  const places = new Map(
    [...suspects.values()].map((suspect) => [suspect, { place: suspect.blamed, near: suspect.nearPath }]),
  );
  const hypotheses = task.allowed_causes.flatMap((id) => {
    const { component, fault } = splitCause(id, task.faults);
    const suspect = component === null ? undefined : suspects.get(component);
    if (!suspect) return [];
    const { place = 0, near = 0 } = places.get(suspect) ?? {};
    const reading = READINGS.get(fault ?? '');
    const fit = reading ? reading.fit(suspect) : UNKNOWN_FIT * place;
    return { id, suspect, reading, score: fit * Math.max(near, OFF_PATH_WEIGHT) + PLACE_WEIGHT * place };
  });
  return hypotheses.sort((a, b) => b.score - a.score);
}
