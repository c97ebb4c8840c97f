import { causeId, type FaultNote } from '../../contract/task.js';

const BLAME = 'The service in which it happens.';

export function faultNotes(faults: Record<string, [category: string, description: string]>): FaultNote[] {
  return Object.entries(faults).map(([id, [category, description]]) => ({ id, category, description, blame: BLAME }));
}

export function undescribedFault(id: string, category = 'other'): FaultNote {
  return { id, category, description: `${id.replace(/[-_]/g, ' ')} (the source says no more).`, blame: BLAME };
}

export function unknownFaultWarning(id: string, known: FaultNote[]): string {
  const ids = known.map((fault) => fault.id).join(', ');
  return `"${id}" is not one of the set's faults (${ids}). It is kept as a label, and offered with no description. Is it misspelt?`;
}

export function everyPair(components: string[], faults: FaultNote[]): string[] {
  return components.flatMap((component) => faults.map(({ id }) => causeId(component, id)));
}
