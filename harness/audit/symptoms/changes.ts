import { delayMs } from '../../../contract/dormancy.js';
import type { Evidence } from '../../../contract/evidence.js';
import { settingIn } from '../../../contract/live/settable.js';
import { findBreaches } from '../../agents/built-in/breach.js';
import type { Periods } from '../../agents/built-in/periods.js';
import type { Note } from './table.js';

/** How a value was changed, in words that do not depend on the system. */
function movesOf(from: string, to: string): string[] {
  const ratio = Number(to) / Number(from);
  if (Number.isNaN(ratio)) return [to.length < from.length ? 'shorter' : 'longer', `to ${to.replace(/\d+/g, '')}`];
  return [`${ratio < 1 ? 'down' : 'up'}${ratio < 0.4 || ratio > 2.5 ? ' far' : ''}`];
}

export function noteChanges({ task, metrics, changes }: Evidence, periods: Periods, note: Note): void {
  const breach = findBreaches(task, metrics)?.find(
    ({ objective }) => !task.alert || objective.journey === task.alert.journey,
  );
  for (const { time, component, kind, diff = [] } of changes) {
    if (Date.parse(time) < periods.calmUntilMs && !task.alert) continue;
    const beforeS = ((breach?.onsetMs ?? periods.onsetMs) - Date.parse(time) - delayMs({ time, diff })) / 1000;
    const timely = 1 / (1 + (beforeS < 0 ? -beforeS / 20 : beforeS / 90));
    note(component, `change ${kind}`);
    note(component, `change ${kind} timely`, timely);
    note(component, 'change timely', timely);
    for (const entry of diff) {
      const setting = settingIn(entry);
      if (!setting) note(component, `diff ${entry.slice(entry.indexOf(' ') + 1)}`);
      else for (const move of movesOf(setting.from, setting.to)) note(component, `diff ${setting.key} ${move}`);
    }
  }
}
