import type { Evidence, EvidenceFile } from '../../../../contract/evidence.js';
import { ACTIONS, type ActionName, type LiveAction } from '../../../../contract/live/actions.js';
import { kindsIn } from '../../../../contract/live/check-action.js';
import { NO_FAULT } from '../../../../contract/task.js';
import type { Responder } from './responding.js';

/** One action on everything that it can be taken on. */
export function onAll({ topology }: Pick<Evidence, 'topology'>, name: ActionName, value?: number): LiveAction[] {
  const targets = [...kindsIn(topology)].filter(([, kind]) => ACTIONS[name].on.includes(kind));
  return targets.map(([target]) => ({ do: name, target, ...(value !== undefined && { value }) }));
}

/** The latest first. */
export const rollingBack = ({ changes }: Pick<Evidence, 'changes'>): LiveAction[] =>
  changes.toReversed().map(({ id }) => ({ do: 'roll-back', target: id }));

const blanket = (plan: (evidence: Evidence) => LiveAction[], ...files: EvidenceFile[]): Responder => ({
  version: '1',
  usesCatalog: false,
  async respond(shift) {
    await shift.act(plan(await shift.look(...files)));
    return { cause_id: NO_FAULT };
  },
});

/** They do one thing to everything, whatever is wrong, and name no cause. */
export const FLOORS = {
  'restart-all': blanket((evidence) => onAll(evidence, 'restart')),
  'roll-back-all': blanket(rollingBack, 'changes.jsonl'),
  'scale-all': blanket((evidence) => onAll(evidence, 'scale', 6)),
  'shed-all': blanket((evidence) => onAll(evidence, 'shed-load', 0.2)),
};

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
