import { z } from 'zod';
import { chance, choice, Purpose, uniform } from '../draws.js';
import type { Process } from '../service/process.js';
import { amount, event, rules, wording } from '../subsystem.js';

const ROUTINE_EVENTS_PER_S = 0.05;
const STRAY_FAILURES_PER_S = 0.004;

/** What a process does and says that no request depends on. */
export const chores = {
  settings: {
    failingChore: rules(
      z.strictObject({ linesPerS: amount.max(10), wording: z.number().int() }),
      'A background chore that fails and logs errors. No request depends on it.',
    ),
  },
  events: {
    'chore.failed': event('A background chore failed.', { chore: wording, chore_error: wording }),
    'health.checked': event('A health check passed.', { took_ms: z.number() }),
    'metrics.flushed': event('Metrics were sent on.', { points: z.number() }),
    'connections.closed': event('Idle connections were closed.', { count: z.number() }),
    'discovery.refreshed': event("The peers' addresses were read again."),
    'field.deprecated': event('A deprecated field is still read.', { reads: z.number() }),
    'timer.late': event('A timer fired late.', { late_ms: z.number() }),
  },
};

type Own = Process<typeof chores>;

const ROUTINE: ((process: Own, number: number) => void)[] = [
  (process, number) => process.emit('health.checked', { took_ms: 1 + (number % 7) }),
  (process, number) => process.emit('metrics.flushed', { points: number }),
  (process, number) => process.emit('connections.closed', { count: 1 + (number % 4) }),
  (process) => process.emit('discovery.refreshed', {}),
  (process, number) => process.emit('field.deprecated', { reads: number }),
  (process, number) => process.emit('timer.late', { late_ms: 10 + (number % 60) }),
];

function failChore(process: Own, key: number): void {
  process.emit('chore.failed', { chore: uniform(key, Purpose.Wording), chore_error: uniform(key, Purpose.Chatter) });
}

/** One second's chores. */
export function doChores(process: Own, key: number): void {
  if (chance(key, Purpose.AccessLog, ROUTINE_EVENTS_PER_S))
    choice(key, Purpose.Wording, ROUTINE)(process, 1 + Math.floor(400 * uniform(key, Purpose.Input)));
  if (chance(key, Purpose.StrayServe, STRAY_FAILURES_PER_S)) failChore(process, key);
  for (const chore of process.settings.failingChore) {
    const failures = Math.floor(chore.linesPerS + uniform(key, Purpose.Branch));
    for (let i = 0; i < failures; i++) failChore(process, chore.wording);
  }
}
