import type { Evidence, EvidenceFile } from '../../../../contract/evidence.js';
import { ACTIONS, type ActionName, type LiveAction } from '../../../../contract/live/actions.js';
import { kindsIn } from '../../../../contract/live/check-action.js';
import { NO_FAULT } from '../../../../contract/task.js';
import type { Change } from '../../../../contract/telemetry.js';
import type { Responder } from './responding.js';

/** One action on everything that it can be taken on. */
export function onAll({ topology }: Pick<Evidence, 'topology'>, name: ActionName, value?: number): LiveAction[] {
  const targets = [...kindsIn(topology)].filter(([, kind]) => ACTIONS[name].on.includes(kind));
  return targets.map(([target]) => ({ do: name, target, ...(value !== undefined && { value }) }));
}

/** The latest first. */
export const rollingBack = ({ changes }: { changes: readonly Pick<Change, 'id'>[] }): LiveAction[] =>
  changes.toReversed().map(({ id }) => ({ do: 'roll-back', target: id }));

interface Plan {
  reads: EvidenceFile[];
  plan(known: Pick<Evidence, 'topology' | 'changes'>): LiveAction[];
}

/** Each does one thing to everything, whatever is wrong. */
export const PLANS: Record<string, Plan> = {
  'restart-all': { reads: [], plan: (known) => onAll(known, 'restart') },
  'roll-back-all': { reads: ['changes.jsonl'], plan: rollingBack },
  'scale-all': { reads: [], plan: (known) => onAll(known, 'scale', 6) },
  'shed-all': { reads: [], plan: (known) => onAll(known, 'shed-load', 0.2) },
};

/** It names no cause. */
export const floorOf = ({ reads, plan }: Plan): Responder => ({
  version: '1',
  usesCatalog: false,
  async respond(shift) {
    await shift.act(plan(await shift.look(...reads)));
    return { cause_id: NO_FAULT };
  },
});

/** The ceiling. It is told the remedy, but not the cause. */
export const remedy: Responder = {
  version: '1',
  usesCatalog: true,
  oracle: true,
  async respond(shift) {
    await shift.act(await shift.remedy());
    return { cause_id: NO_FAULT };
  },
};
