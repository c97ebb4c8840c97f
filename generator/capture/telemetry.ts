import type { Telemetry } from '../../faults/signatures/period.js';
import { mixText } from '../../simulator/draws.js';
import { type EventRecord, NO_TRACE, type Recording } from '../../simulator/recording.js';
import { chores } from '../../simulator/subsystems/chores.js';
import type { Scenario } from '../scenarios/scenario.js';
import { stackWith } from './added-stack.js';
import { render, type Words } from './speech/render.js';
import { worldOf } from './world/world.js';

export interface Line extends EventRecord, Pick<Words, 'level' | 'message'> {
  /** On a platform: the line as the evidence has it, which may lack its trace or its peer. */
  words: Words | null;
}

const UNWORDED = { level: 'debug', message: '' } as const;
const rendered = new WeakMap<EventRecord[], Line[]>();

/** The simulator does background work on a tick, and no real program keeps such exact time. */
function offTheTick(record: EventRecord): EventRecord {
  if (record.trace !== NO_TRACE) return record;
  const mostUs = Object.hasOwn(chores.events, record.event) ? 1_000_000 : 40_000;
  return { ...record, timeUs: record.timeUs + ((mixText(record.timeUs, record.instance) >>> 0) % mostUs) };
}

function linesOf(recording: Recording, scenario: Scenario | undefined): Line[] {
  const stack = stackWith(recording.additions);
  const world = scenario?.system.platform && worldOf(scenario, recording);
  const lines: Line[] = [];
  for (const noted of recording.events) {
    const record = world ? offTheTick(noted) : noted;
    const words = world ? render(world, record) : null;
    const said = world ? words : (stack.render(record) ?? UNWORDED);
    if (!said) continue;
    const { timeUs, component, instance, event, params, trace, peer } = record;
    lines.push({
      timeUs,
      component,
      instance,
      event,
      params,
      trace,
      peer,
      level: said.level,
      message: said.message,
      words,
    });
  }
  return lines;
}

/** The whole of a run that has ended, with its events put into words. With no scenario, the words are `classic`. */
export function telemetryOf(recording: Recording, scenario?: Scenario): Omit<Telemetry, 'logs'> & { logs: Line[] } {
  const { samples, events, spans } = recording;
  const logs = rendered.get(events) ?? linesOf(recording, scenario);
  rendered.set(events, logs);
  return { samples, logs, spans };
}
