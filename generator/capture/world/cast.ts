import { deploymentOf } from '../../../contract/layout.js';
import { type Format, type ProtocolName, type SharedRole, type Stack, stackSchema } from '../../../contract/stack.js';
import type { System } from '../../../contract/system.js';
import { topologyOf } from '../../../contract/topology.js';
import { stacksWith } from '../../../faults/load-stacks.js';
import { mixText } from '../../../simulator/draws.js';
import type { Scenario } from '../../scenarios/scenario.js';
import { keyedInteger, keyedPick } from './keyed.js';

const SILENT = stackSchema.parse({ id: 'silent', formats: [{ line: '{text}' }] });
const PORTS: Record<ProtocolName, number[]> = {
  http: [8080, 8000, 3000],
  grpc: [50_051, 9090],
  postgresql: [5432],
  redis: [6379],
  kafka: [9092],
};
const ORGS = ['harbor', 'maple', 'lumen', 'orbit', 'copper', 'juniper', 'tundra', 'pebble'];
const NAMESPACES = ['prod', 'production', 'live', 'apps'];
/** One component in this many logs no trace id. */
const ONE_IN_UNTRACED = 4;

/** How one entity speaks in one case. */
export interface Persona {
  component: string;
  /** That of a component; '' for any other entity. */
  kind: string;
  /** The key of what is drawn for it. */
  key: number;
  stack: Stack;
  format: Format;
  protocol: ProtocolName;
  port: number;
  logsTraces: boolean;
}

/** Who speaks how. It is drawn from the seed and the system alone, so it tells nothing of the fault. */
export class Cast {
  readonly key: number;
  readonly org: string;
  readonly namespace: string;
  private readonly system: System;
  private readonly stacks: Stack[];
  private readonly personas = new Map<string, Persona>();

  constructor({ system, streamKey, stacks }: Pick<Scenario, 'system' | 'streamKey' | 'stacks'>) {
    this.system = system;
    this.stacks = stacksWith(stacks);
    this.key = mixText(0, `${streamKey}/cast`);
    this.org = keyedPick(this.key, 'org', ORGS);
    this.namespace = keyedPick(this.key, 'namespace', NAMESPACES);
  }

  /** An entity in its own stack or, given one's id, in the stack of a part of the platform that speaks of it. */
  of(component: string, stackId = ''): Persona {
    const name = `${component} ${stackId}`;
    const persona = this.personas.get(name) ?? this.draw(component, stackId);
    this.personas.set(name, persona);
    return persona;
  }

  /** The parts of the platform that speak of an entity in these roles. */
  about(component: string, ...roles: SharedRole[]): Persona[] {
    return this.stacks.flatMap(({ id, runs }) =>
      roles.some((role) => runs.includes(role)) ? this.of(component, id) : [],
    );
  }

  /** The protocol of a call. A queue's deliveries are in its own. */
  via(caller: string, callee: string): ProtocolName {
    return this.of(this.of(caller).kind === 'queue' ? caller : callee).protocol;
  }

  calleesOf(component: string): string[] {
    return topologyOf(this.system).calls.flatMap(({ from, to }) => (from === component ? to : []));
  }

  private draw(component: string, stackId: string): Persona {
    const key = mixText(this.key, component);
    const kind = Object.hasOwn(this.system.components, component)
      ? (this.system.components[component]?.kind ?? '')
      : '';
    const wanted = stackId || deploymentOf(this.system, component).stack;
    const stack = this.stacks.find(({ id }) => id === wanted) ?? this.drawStack(component, kind, key);
    const protocol = kind === 'gateway' ? 'http' : keyedPick<ProtocolName>(key, 'protocol', stack.speaks ?? ['http']);
    return {
      component,
      kind,
      key,
      stack,
      format: keyedPick(key, 'format', stack.formats ?? SILENT.formats ?? []),
      protocol,
      port: kind === 'provider' ? 443 : keyedPick(key, 'port', PORTS[protocol]),
      logsTraces: keyedInteger(key, 'traces', 1, ONE_IN_UNTRACED) > 1,
    };
  }

  private drawStack(component: string, kind: string, key: number): Stack {
    const onlyRoutes = this.calleesOf(component).every((name) => this.system.components[name]?.kind === 'service');
    const suited = this.stacks.filter(({ runs }) => runs.some((role) => role === kind));
    const proxies = onlyRoutes ? suited.filter(({ proxy }) => proxy) : [];
    const drawn = proxies.length > 0 ? proxies : suited.filter(({ proxy }) => !proxy);
    return drawn.length > 0 ? keyedPick(key, 'stack', drawn) : SILENT;
  }
}
