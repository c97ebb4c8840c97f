import type { LogLine } from '../../contract/telemetry.js';
import type { Telemetry } from '../../faults/signatures/period.js';
import type { EventRecord, Recording } from '../../simulator/recording.js';
import { stackWith } from './added-stack.js';

export interface Line extends EventRecord, Pick<LogLine, 'level' | 'message'> {}

const rendered = new WeakMap<EventRecord[], Line[]>();

function render({ events, additions }: Recording): Line[] {
  const stack = stackWith(additions);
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
export function telemetryOf(recording: Recording): Omit<Telemetry, 'logs'> & { logs: Line[] } {
  const { samples, events, spans } = recording;
  const logs = rendered.get(events) ?? render(recording);
  rendered.set(events, logs);
  return { samples, logs, spans };
}
