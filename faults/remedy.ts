import { changeOf, type Fault } from '../contract/fault.js';
import { type RemedyStep, remedySchema } from '../contract/remedy.js';

export function remedyOf(fault: Fault): RemedyStep[] {
  return (
    fault.remedy ?? remedySchema.parse([{ do: changeOf(fault) ? 'roll-back' : fault.carrier ? 'restart' : 'undo' }])
  );
}

/** No agent can undo a mechanism. */
export const needsUndo = (remedy: readonly RemedyStep[] = []) => remedy.some((step) => step.do === 'undo');
