import { lstatSync, readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { type TranscriptEvent, transcriptEventSchema } from '../../contract/attempt.js';
import { cutDeep } from '../../contract/nesting.js';

const LARGEST_BYTES = 32 * 1024 * 1024;
const MOST_LINES = 100_000;
/** Other attempts share this thread, and their clocks are running. */
const LINES_AT_ONCE = 500;

/** The events in a file that an agent could write to. What cannot be read becomes a note, and costs it nothing. */
export async function readEvents(path: string): Promise<TranscriptEvent[]> {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (!found) return [];
  // A link would be followed outside the sandbox, and a pipe would never end.
  if (!found.isFile() || found.size > LARGEST_BYTES || !(found.mode & 0o400)) {
    return [{ type: 'note', text: `A transcript was left out: it must be a file of at most ${LARGEST_BYTES} bytes.` }];
  }
  const lines = readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n', MOST_LINES + 1);
  const events: TranscriptEvent[] = [];
  for (const [i, line] of lines.entries()) {
    if (i % LINES_AT_ONCE === LINES_AT_ONCE - 1) await setImmediate();
    if (i === MOST_LINES) events.push({ type: 'note', text: `The lines after the first ${MOST_LINES} were left out.` });
    else if (line.trim()) {
      const text = `Transcript line ${i + 1} is not a message, tool or note event:\n${line}`;
      events.push(eventOf(line) ?? { type: 'note', text });
    }
  }
  return events;
}

function eventOf(line: string): TranscriptEvent | undefined {
  // An exception costs a hundred times as much as this test.
  if (!line.includes('"type"')) return undefined;
  try {
    return transcriptEventSchema.parse(cutDeep(JSON.parse(line)));
  } catch {
    return undefined;
  }
}

/** Joins transcripts in order of time. An event with no time stays after the one before it. */
export function interleave(...transcripts: TranscriptEvent[][]): TranscriptEvent[] {
  const timed = transcripts.flatMap((events) => {
    let timeMs = 0;
    return events.map((event) => {
      timeMs = Math.max(timeMs, event.time ? Date.parse(event.time) : 0);
      return { event, timeMs };
    });
  });
  return timed.sort((a, b) => a.timeMs - b.timeMs).map(({ event }) => event);
}
