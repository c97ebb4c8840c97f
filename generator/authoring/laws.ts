import { isDeepStrictEqual } from 'node:util';
import type { Recording } from '../../simulator/recording.js';
import type { Trial } from '../try-scenario.js';

/** The laws that a fault must keep in every scenario, kept or not. Gives a sentence for each that is broken. */
export function brokenLaws({ scenario, cause, run, control, evidence, journal }: Trial): string[] {
  if (!cause || !control) return [];
  const broken: string[] = [];
  const { onsetUs } = scenario.timeline;
  // Events are cut by their place, since a skewed clock can date a later one before the onset.
  const firstLater = control.events.findIndex(({ timeUs }) => timeUs >= onsetUs);
  const upToOnset = ({ samples, events }: Recording) => [
    samples.filter(({ timeUs }) => timeUs <= onsetUs),
    events.slice(0, Math.max(0, firstLater)),
  ];
  if (!isDeepStrictEqual(upToOnset(run), upToOnset(control)))
    broken.push('The run differs from its control before the onset.');
  const undone = journal.filter(({ action }) => action === 'undo').length;
  // On a platform the remedy ends a fault, and the recovery check holds it to that.
  if (!scenario.alert && 2 * undone !== journal.length)
    broken.push(`The mechanism made ${journal.length - undone} settings and undid ${undone}.`);
  const texts = new Set([
    ...evidence.logs.map(({ message }) => message),
    ...evidence.changes.flatMap(({ summary, diff = [] }) => [summary, ...diff]),
  ]);
  for (const name of [cause.fault.id, cause.fault.mechanism]) {
    const word = new RegExp(`\\b${name.replace(/\W/g, '.')}\\b`, 'i');
    const telling = [...texts].find((text) => word.test(text));
    if (telling) broken.push(`The evidence says "${name}": ${telling}`);
  }
  return broken;
}
