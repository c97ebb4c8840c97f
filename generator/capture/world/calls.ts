import type { Stack } from '../../../contract/stack.js';
import type { SpanShape } from '../../../simulator/span-table.js';
import { type Moment, momentOf } from './variables.js';
import type { World } from './world.js';

type Side = NonNullable<Stack['served']['http']>;
export type Call = Omit<SpanShape, 'attempt'> & { failure?: string };

/** How a component's stack records a call that it serves or makes, with what to fill its templates from. */
export function recordingOf(world: World, call: Call): { side: Side; moment: Moment } | undefined {
  const { component, instance, name, kind, peer, code, failure } = call;
  const { cast, scenario } = world;
  const { stack, protocol, kind: own } = cast.of(component);
  const served = kind === 'consumer' ? 'kafka' : protocol;
  // What a job or a client runs of its own accord is no request.
  if (!peer && (own === 'job' || own === 'client')) return undefined;
  const side = peer ? stack.called[cast.via(component, peer)] : stack.served[served];
  const feeding = () =>
    Object.entries(scenario.system.components).find(([, { consumer }]) =>
      [consumer].flat().includes(`${component}.${name}`),
    )?.[0];
  const moment = {
    ...momentOf(world, component, instance),
    peer: peer ?? (kind === 'consumer' ? (feeding() ?? '') : ''),
    operation: name,
    calling: peer !== null,
    status: code ?? 'OK',
    params: { failure: failure ?? '' },
  };
  return side && { side, moment };
}
