import { type LogLine, USERS } from '../../../contract/telemetry.js';
import { mix, mixText } from '../../../simulator/draws.js';
import { FAILURES, type Failure } from '../../../simulator/failures.js';
import { type EventRecord, NO_TRACE } from '../../../simulator/recording.js';
import type { Persona } from '../world/cast.js';
import { filled, type Moment, valueNamed } from '../world/variables.js';
import type { World } from '../world/world.js';
import { choreAsCall } from './chores.js';
import { applies, type Form } from './forms.js';
import { speakerOf } from './speaker.js';
import { fill, type Value } from './templates.js';

export type Words = Pick<LogLine, 'level' | 'message' | 'trace_id' | 'peer' | 'attributes'>;

interface Utterance extends Moment {
  persona: Persona;
  form: Form;
}

const names = ({ parts }: Form, stem: string) =>
  parts.some((part) => typeof part !== 'string' && part.name.startsWith(stem));

/** The event's own component speaks if it has the words, and otherwise a part of the platform. */
function utteranceOf(world: World, record: EventRecord): Utterance | null {
  const { cast, scenario, ids } = world;
  const { component, instance, timeUs, event, params, trace } = record;
  const [peer, own] = [record.peer ?? '', cast.of(component)];
  const calling = event === 'call.failed';
  const given = { ...params, kind: own.kind, protocol: own.protocol, via: peer && cast.via(component, peer) };
  const formIn = (persona: Persona) =>
    speakerOf(persona, cast, scenario.additions)
      .forms(event)
      .find((form) => applies(form, given));
  const persona = formIn(own) ? own : cast.about(component, 'pod', 'node').find(formIn);
  const form = persona && formIn(persona);
  if (!persona || !form) return null;
  const [usual = ''] = Object.keys(scenario.system.components[component]?.operations ?? {});
  return {
    world,
    persona,
    form,
    component,
    instance,
    timeUs,
    traceId: trace === NO_TRACE ? '' : ids.traceId(trace),
    peer,
    operation: `${params.operation ?? usual}`,
    calling,
    status: calling ? FAILURES[params.failure as Failure].code : `${params.status ?? 'OK'}`,
    params,
    key: mix(mixText(own.key, instance), timeUs),
  };
}

function lookUp(name: string, said: Utterance): Value {
  if (name !== 'trace') return valueNamed(name, said);
  const { format, logsTraces } = said.persona;
  return filled(logsTraces && said.traceId ? format.trace : format.untraced, said);
}

/** An event as its stack prints it; null if it leaves no line. */
export function render(world: World, record: EventRecord): Words | null {
  const said = utteranceOf(world, record.event === 'chore.failed' ? choreAsCall(world, record) : record);
  if (!said) return null;
  const { persona, form, traceId, peer } = said;
  const message = fill(form.parts, lookUp, said);
  return {
    level: form.level,
    message,
    trace_id: traceId && message.includes(traceId) ? traceId : undefined,
    peer: peer && peer !== USERS && persona.format.peer && names(form, 'peer') ? peer : undefined,
    attributes: persona === world.cast.of(record.component) ? undefined : { source: persona.stack.id },
  };
}

/** The error that an event's line reports, if it reports one. */
export function errorOf(world: World, record: EventRecord): string | null {
  const said = utteranceOf(world, record);
  return said?.form.error ? fill(said.form.error, lookUp, said) : null;
}
