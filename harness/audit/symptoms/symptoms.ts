import type { Evidence } from '../../../contract/evidence.js';
import type { Series } from '../../../contract/metrics.js';
import { entitiesOf } from '../../../contract/relations.js';
import { NO_FAULT } from '../../../contract/task.js';
import { isAllClear } from '../../agents/built-in/breach.js';
import { periodsOf } from '../../agents/built-in/periods.js';
import { noteChanges } from './changes.js';
import { noteLogWords } from './log-words.js';
import { noteMetricShifts } from './metric-shifts.js';
import { noteSurroundings } from './surroundings.js';
import type { Note, Symptoms } from './table.js';
import { noteTraces } from './traces.js';

/** What a learner is shown of a case. Nothing here knows of any fault. */
export function symptomsOf(evidence: Evidence, allSeries: readonly Series[]): Symptoms {
  const kinds = entitiesOf(evidence.topology);
  const symptoms: Symptoms = new Map(Array.from(kinds, ([name, kind]) => [name, new Map([[`is ${kind}`, 1]])]));
  const note: Note = (entity, symptom, strength = 1) => {
    const own = symptoms.get(entity ?? '');
    if (own && strength > (own.get(symptom) ?? 0)) own.set(symptom, Math.min(1, strength));
  };
  const periods = periodsOf(evidence.task);
  noteMetricShifts(allSeries, periods, note);
  noteLogWords(evidence, periods, note);
  noteTraces(evidence, periods, note);
  noteChanges(evidence, periods, note);
  noteSurroundings(evidence, symptoms, note);
  return symptoms.set(NO_FAULT, new Map([[isAllClear(evidence) ? 'objectives met' : 'objectives missed', 1]]));
}
