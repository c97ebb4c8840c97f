import type { Label } from '../../../contract/label.js';
import { NO_FAULT, splitCause } from '../../../contract/task.js';
import type { Symptoms } from '../symptoms/table.js';

/** A case as the learner is asked it. */
export interface Question {
  task: { allowed_causes: string[]; faults: { id: string }[] };
  symptoms: Symptoms;
}

export interface Lesson extends Question {
  label: Label;
}

/** An allowed cause, with the symptoms of its entity. */
export interface Candidate {
  id: string;
  entity: string;
  fault: string;
  symptoms: ReadonlyMap<string, number>;
}

export function candidatesOf({ task, symptoms }: Question): Candidate[] {
  return task.allowed_causes.map((id) => {
    const { component, fault } = splitCause(id, task.faults);
    const entity = component ?? NO_FAULT;
    return { id, entity, fault: fault ?? (component ? 'any' : NO_FAULT), symptoms: symptoms.get(entity) ?? new Map() };
  });
}
