import type { TranscriptEvent } from '../../contract/attempt.js';

/** What a list of the toolbox's events amounts to: the calls that count, and the last answer accepted, as JSON. */
export function readToolLog(events: readonly TranscriptEvent[]): { calls: number; submitted: string | undefined } {
  const calls = events.filter((event) => event.type === 'tool');
  const accepted = calls.filter(({ name, is_error }) => name === 'submit' && !is_error);
  return { calls: calls.length - accepted.length, submitted: JSON.stringify(accepted.at(-1)?.input) };
}
