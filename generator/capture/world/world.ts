import { topologyOf } from '../../../contract/topology.js';
import type { PodState } from '../../../simulator/platform/states.js';
import type { Recording } from '../../../simulator/recording.js';
import type { Scenario } from '../../scenarios/scenario.js';
import { TraceIds } from '../trace-ids.js';
import { Cast } from './cast.js';
import { keyedInteger } from './keyed.js';
import { type Face, faceOf } from './operations.js';

const AGE_S = [3600, 3 * 86_400] as const;
const MOST_DRAWS = 50;
const VERSION = /v(\d+)\.(\d+)\.0/;

/** The names and addresses in one run on a platform. Every file takes them from here, so that they agree. */
export class World {
  readonly cast: Cast;
  /** By name: each pod, as it was when it was first given a node. */
  private readonly pods = new Map<string, PodState>();
  readonly ids: TraceIds;
  /** By trace id and instance: the span in which it served a sampled trace. */
  private served: Map<string, string> | undefined;
  private readonly faces = new Map<string, Face>();
  private readonly addresses = new Map<string, string>();
  private readonly taken = new Set<string>();

  constructor(
    readonly scenario: Scenario,
    readonly recording: Recording,
  ) {
    this.cast = new Cast(scenario);
    this.ids = new TraceIds(scenario);
    for (const state of recording.states)
      if (state.of === 'pod' && !this.pods.get(state.name)?.node) this.pods.set(state.name, state);
    // In this order, so that which of two gives way does not depend on what is rendered, or on how far the run has gone.
    for (const component of Object.keys(scenario.system.components)) this.serviceIp(component);
    for (const state of recording.states)
      if (state.of !== 'set') this.ip(state.of === 'pod' ? state.name : state.component);
  }

  /** Undefined for what runs outside the platform. */
  pod(name: string): PodState | undefined {
    return this.pods.get(name);
  }

  /** One of the pods that first called a component. */
  callerOf(component: string): string {
    const { calls } = topologyOf(this.scenario.system);
    const callers = calls.flatMap(({ from, to }) => (to === component ? from : []));
    return [...this.pods.values()].find((pod) => callers.includes(pod.component))?.name ?? component;
  }

  /** Undefined if the trace is not sampled. */
  spanId(traceId: string, instance: string): string | undefined {
    const { ids } = this;
    const { spans } = this.recording;
    this.served ??= new Map(
      spans
        .rowsWhere((row) => ids.sampled(spans.trace(row)) && !spans.shape(row).peer)
        .map((row) => spans.span(row))
        .map(({ trace, id, instance: own }) => [`${ids.traceId(trace)} ${own}`, ids.spanId(trace, id)]),
    );
    return this.served.get(`${traceId} ${instance}`);
  }

  face(owner: string, operation: string): Face {
    const name = `${owner} ${operation}`;
    const face = this.faces.get(name) ?? faceOf(this.scenario.system, this.cast.of(owner), operation);
    this.faces.set(name, face);
    return face;
  }

  /** The release that a component runs with these changes. */
  version(component: string, made: ReadonlySet<string> | undefined): string {
    const deploys = this.scenario.changes.filter(
      (change) => change.component === component && change.kind === 'deploy',
    );
    const latest = deploys.findLast(({ id = '' }) => made?.has(id));
    const [, major, minor] = VERSION.exec((latest ?? deploys[0])?.summary ?? '') ?? [];
    const number = major
      ? 100 * Number(major) + Number(minor) - Number(!latest)
      : keyedInteger(this.cast.of(component).key, 'version', 100, 900);
    return `${Math.floor(number / 100)}.${number % 100}.0`;
  }

  /** How long an entity's first processes had run when the run began. */
  ageS(component: string): number {
    const { key, kind } = this.cast.of(component);
    return kind === 'job' ? 0 : keyedInteger(key, 'age', ...AGE_S);
  }

  /** The address of a pod or a node. */
  ip(name: string): string {
    return this.address('10.0.#.#', name);
  }

  /** The address that a component is called at. */
  serviceIp(component: string): string {
    return this.address(this.cast.of(component).kind === 'provider' ? '203.0.113.#' : '172.20.#.#', component);
  }

  /** Drawn from the name, and again if another has it. */
  private address(form: string, name: string): string {
    const owner = form + name;
    for (let draw = 0; !this.addresses.has(owner); draw++) {
      const address = form.replaceAll(
        '#',
        (_, at) => `${keyedInteger(this.cast.key, `${name} ${at} ${draw}`, 2, 253)}`,
      );
      if (!this.taken.has(address) || draw === MOST_DRAWS) this.addresses.set(owner, address);
      this.taken.add(address);
    }
    return this.addresses.get(owner) as string;
  }
}

const worlds = new WeakMap<Recording['events'], World>();

/** Of a run that has ended. */
export function worldOf(scenario: Scenario, recording: Recording): World {
  const world = worlds.get(recording.events) ?? new World(scenario, recording);
  worlds.set(recording.events, world);
  return world;
}
