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
});

/** Callers may by now use what a change began to accept, so that part of it is kept. */
export function takingBack({ id, component, diff = [] }: Change): LiveAction[] {
  const settings = diff.flatMap((entry) => settingIn(entry) ?? []);
  const others = settings.filter(({ key }) => !key.includes('accept'));
  if (others.length === settings.length) return [{ do: 'roll-back', target: id }];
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
  if (change) yield lead(one, fault, strength * (0.7 + 0.3 * signs.timing(change)), ...takingBack(change), ...more);
}
