import type { Result } from '../../../contract/run.js';
import type { Story } from '../../../contract/story.js';
import { NO_FAULT, splitCause } from '../../../contract/task.js';
import type { Change, ChangeKind } from '../../../contract/telemetry.js';
import type { CaseKey } from '../answer-key.js';
import { citesChange } from '../citations.js';
import type { Blame } from './kinds.js';

/** To name a fault of one of these categories is to say that such a change brought it. */
const CARRIERS = new Map<string | undefined, ChangeKind[]>([
  ['release', ['deploy']],
  ['configuration', ['config']],
  ['changes', ['deploy', 'config', 'flag']],
  ['platform', ['policy', 'scale']],
]);

/** What a wrong answer blamed. An entity can play several parts, so the part that explains the fault named comes first. */
export function blameOf(
  { status, cause_id, citations = [] }: Result,
  { label, rightCauses, faults }: Pick<CaseKey, 'label' | 'rightCauses' | 'faults'>,
  { chain, victims, bystanders }: Story,
  changes: readonly Change[],
): Blame {
  if (status !== 'answered' || cause_id === null) return 'no-answer';
  if (cause_id === NO_FAULT) return 'none';
  const { component: entity, fault } = splitCause(cause_id, faults);
  const isHere = (cause: string) => splitCause(cause, faults).component === entity;
  const links = chain.filter((link) => link.entity === entity);
  const reactions = links.filter(({ role }) => role === 'reaction');
  const guilty = [label.change, ...bystanders.map(({ change }) => change)].filter(Boolean);
  const innocent = changes.filter(({ id, component }) => component === entity && !guilty.includes(id));
  const carriers = CARRIERS.get(faults.find(({ id }) => id === fault)?.category) ?? [];
  const isMeant = (change: Change) =>
    carriers.includes(change.kind) || citations.some((one) => one.kind === 'change' && citesChange(one, change));

  if (bystanders.some((bystander) => bystander.cause_id === cause_id)) return 'bystander';
  if (reactions.some((link) => link.fault === fault)) return 'reaction';
  if (rightCauses.some(isHere)) return 'wrong-fault';
  if (innocent.some(isMeant)) return 'innocent-change';
  if (entity === label.site) return 'site';
  if (reactions.length > 0) return 'reaction';
  if (links.length > 0) return 'link';
  if (victims.some((victim) => victim === entity)) return 'victim';
  if (bystanders.some((one) => isHere(one.cause_id) || one.chain.some((link) => link.entity === entity)))
    return 'bystander';
  return innocent.length > 0 ? 'innocent-change' : 'other';
}
