import type { LogLine } from '../../contract/telemetry.js';
import type { Telemetry } from '../../faults/signatures/period.js';
import type { EventRecord, Recording } from '../../simulator/recording.js';
import { bundledStack } from './stack.js';

export interface Line extends EventRecord, Pick<LogLine, 'level' | 'message'> {}

const rendered = new WeakMap<EventRecord[], Line[]>();

function render(events: EventRecord[]): Line[] {
  const stack = bundledStack();
  const lines: Line[] = [];
  for (const record of events) {
    const words = stack.render(record);
    if (!words) continue;
    const { timeUs, component, instance, event, params, trace, peer } = record;
    lines.push({ timeUs, component, instance, event, params, trace, peer, level: words.level, message: words.message });
  }
  return lines;
}

/** The whole of a run that has ended, with its events put into words. */
export function telemetryOf({ samples, events, spans }: Recording): Omit<Telemetry, 'logs'> & { logs: Line[] } {
  const logs = rendered.get(events) ?? render(events);
  rendered.set(events, logs);
  return { samples, logs, spans };
}
