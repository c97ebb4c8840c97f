import type { Evidence } from '../../../contract/evidence.js';
import { groupBy } from '../../../contract/group-by.js';
import type { LogLine } from '../../../contract/telemetry.js';
import type { Periods } from '../../agents/built-in/periods.js';
import { type Note, squashed } from './table.js';

const READ_CHARS = 300;
const FULL_LINES = 20;

function wordCounts(lines: readonly LogLine[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { message } of lines) {
    for (const word of new Set(message.slice(0, READ_CHARS).match(/(?<![\w-])[A-Za-z_]{3,}(?![\w-])/g)))
      counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}

/** The words that an entity writes, or that are written about it, far more often than while it was calm. */
export function noteLogWords({ task, topology, logs }: Evidence, { calmUntilMs, onsetMs }: Periods, note: Note): void {
  const names = new Set(topology.components.map(({ name }) => name));
  const lengthRatio = (Date.parse(task.window.end) - onsetMs) / (calmUntilMs - Date.parse(task.window.start));
  // A platform's routine lines are most of its log, and slow to read.
  const read = task.alert ? logs.filter(({ level }) => level !== 'info') : logs;
  const kinds = groupBy(read, ({ component, peer, trace_id }) => `${component}\n${peer}\n${trace_id === undefined}`);
  for (const lines of kinds.values()) {
    const [{ component, peer, trace_id }] = lines;
    const calm = wordCounts(lines.filter(({ time }) => Date.parse(time) < calmUntilMs));
    for (const [word, count] of wordCounts(lines.filter(({ time }) => Date.parse(time) >= onsetMs))) {
      const extra = count - 3 * lengthRatio * (calm.get(word) ?? 0);
      if (extra < 1 || names.has(word)) continue;
      note(component, `logs ${word}${peer || trace_id ? ' of a request' : ''}`, squashed(extra, FULL_LINES));
      note(peer, `named with ${word}`, squashed(extra, FULL_LINES));
    }
  }
}
