import { delayMs } from '../../../../contract/dormancy.js';
import type { ActionName, LiveAction } from '../../../../contract/live/actions.js';
import { settingIn } from '../../../../contract/live/settable.js';
import type { Change, ChangeKind } from '../../../../contract/telemetry.js';
import type { Sign, Signs } from './signs.js';

/** A cause that may be behind the alert, and what would end it. */
export interface Lead {
  entity: string;
  fault: string;
  /** From 0 to 1. A sign that only a cause gives counts for more than one that its victims give too. */
  strength: number;
  actions: LiveAction[];
  /** The entities on which its trouble lands. */
  felt: string[];
  /** The one that brought it. */
  change?: Change;
}

export type Runbook = (signs: Signs) => Generator<Lead>;

export const on = ({ name }: Sign, action: ActionName, value?: number): LiveAction => ({
  do: action,
  target: name,
  ...(value !== undefined && { value }),
});

export const setting = ({ name }: Sign, key: string, value: string): LiveAction => ({
  do: 'set',
  target: name,
  key,
  value,
});

export const lead = (one: Sign, fault: string, strength: number, ...actions: LiveAction[]): Lead => ({
  entity: one.name,
  fault,
  strength,
  actions,
  felt: [one.name],
});

/** The leads as felt at these entities. If there are none, the leads are dropped. */
export function* feltAt(felt: string[], leads: Lead | Iterable<Lead>): Generator<Lead> {
  if (felt.length === 0) return;
  for (const each of 'fault' in leads ? [leads] : leads) yield { ...each, felt };
}

/** Callers may by now use what a change began to accept, so that part of it is kept. */
export function takingBack({ id, time, component, diff = [] }: Change): LiveAction[] {
  const settings = diff.flatMap((entry) => (delayMs({ time, diff: [entry] }) === 0 && settingIn(entry)) || []);
  if (!settings.some(({ key }) => key.includes('accept'))) return [{ do: 'roll-back', target: id }];
  const others = settings.filter(({ key }) => !key.includes('accept'));
  return others.map(({ key, from }) => ({ do: 'set', target: component, key, value: from }));
}

/** A lead for the change of this kind that best fits the onset, if there is one. */
export function* viaChange(
  signs: Signs,
  one: Sign,
  kind: ChangeKind,
  fault: string,
  strength: number,
  ...more: LiveAction[]
) {
  const [change] = signs.changesOf(one, kind);
  if (!change) return;
  yield { ...lead(one, fault, strength * (0.7 + 0.3 * signs.timing(change)), ...takingBack(change), ...more), change };
}
