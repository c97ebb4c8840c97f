import { causeId, type FaultNote } from '../../contract/task.js';

const BLAME = 'The service in which it happens.';

export function faultNotes(faults: Record<string, [category: string, description: string]>): FaultNote[] {
  return Object.entries(faults).map(([id, [category, description]]) => ({ id, category, description, blame: BLAME }));
}

export function undescribedFault(id: string, category = 'other'): FaultNote {
  return { id, category, description: `${id.replace(/[-_]/g, ' ')} (the source says no more).`, blame: BLAME };
}

export function everyPair(components: string[], faults: FaultNote[]): string[] {
  return components.flatMap((component) => faults.map(({ id }) => causeId(component, id)));
}
