import { InputError } from '../contract/errors.js';
import { findSecrets } from '../contract/secrets.js';
import { type ComponentKind, USERS } from '../contract/telemetry.js';
import { ownTimeMs, type Visit } from './visits.js';

const MAX_OPERATIONS = 2000;
const MAX_SAMPLES = 2000;
const MAX_REPEATS = 100;
/** A name that a gateway gives to every request, such as `/*` or `HTTP GET`. */
const GENERIC_NAME = /^(?:\W|http|get|post|put|patch|delete|ingress|request|handle)*$|\/Recv\.?$/i;

/** The nth call of an operation to one endpoint. */
export interface Slot {
  endpoint: string;
  count: number;
  /** Of `count`: how often it began while another call ran, and how often its caller did not wait. */
  concurrent: number;
  detached: number;
  summedPlace: number;
}

export interface ObservedOperation {
  component: string;
  name: string;
  /** Its name in the traces, which several operations share where that was generic. */
  tracedName: string;
  count: number;
  failed: number;
  durationsMs: number[];
  ownMs: number[];
  slots: Map<string, Slot>;
}

export function plainName(name: string): string {
  return (
    name
      .replace(/[^\w-]+/g, '-')
      .replace(/^[-_]+/, '')
      .slice(0, 72)
      .replace(/-$/, '') || 'unnamed'
  );
}

/** Without secrets, a query string or the ids in a path, so that one route is one operation. */
function routeOf(name: string): string {
  const clean = findSecrets(name).reduce((text, { value }) => text.replace(value, '{id}'), name);
  return (
    clean
      .replace(/\?\w+=.*/, '')
      .replace(/(?<=\/)(?:\d+|[0-9a-f-]{16,})(?=\/|$)/gi, '{id}')
      .trim()
      .slice(0, 200) || 'unnamed'
  );
}

/** What the traces show of each component and operation. Its size does not grow with their number. */
export class Observations {
  readonly operations = new Map<string, ObservedOperation>();
  readonly components = new Map<string, { instances: Set<string>; silentKind: ComponentKind | undefined }>();
  /** Users' requests, by endpoint; and requests whose parent span is missing. */
  readonly entries = new Map<string, number>();
  readonly orphans = new Map<string, number>();
  readonly names = new Map<string, string>();
  firstMs = Infinity;
  lastMs = -Infinity;

  addEntry(visit: Visit, into: Map<string, number>): void {
    const route = routeOf(visit.operation);
    const onward = GENERIC_NAME.test(route)
      ? [...new Set(visit.calls.map((call) => routeOf(call.operation)))].sort()
      : [];
    const endpoint = this.add(visit, onward.length > 0 ? `${route} > ${onward.join(' + ')}`.slice(0, 300) : route);
    into.set(endpoint, (into.get(endpoint) ?? 0) + 1);
    this.firstMs = Math.min(this.firstMs, visit.startMs);
    this.lastMs = Math.max(this.lastMs, visit.startMs + visit.durationMs);
  }

  private add(visit: Visit, name = routeOf(visit.operation)): string {
    const component = this.nameOf(visit.component);
    const endpoint = `${component}.${name}`;
    const known = this.components.get(component) ?? { instances: new Set<string>(), silentKind: visit.silentKind };
    this.components.set(component, known);
    if (!visit.silentKind) known.silentKind = undefined;
    if (visit.instance) known.instances.add(visit.instance);
    const operation = this.operationAt(endpoint, { component, name, tracedName: routeOf(visit.operation) });
    operation.count++;
    if (visit.failed) operation.failed++;
    // Traces come in the order of their random ids, so the first ones are a fair sample.
    if (operation.durationsMs.length < MAX_SAMPLES) {
      operation.durationsMs.push(visit.durationMs);
      operation.ownMs.push(ownTimeMs(visit));
    }
    const repeats = new Map<string, number>();
    let busyUntilMs = -Infinity;
    for (const [place, call] of visit.calls.entries()) {
      const callee = this.add(call);
      const nth = Math.min(MAX_REPEATS, (repeats.get(callee) ?? 0) + 1);
      if (nth === repeats.get(callee)) continue;
      repeats.set(callee, nth);
      const slot = operation.slots.get(`${nth} ${callee}`) ?? {
        endpoint: callee,
        count: 0,
        concurrent: 0,
        detached: 0,
        summedPlace: 0,
      };
      operation.slots.set(`${nth} ${callee}`, slot);
      slot.count++;
      slot.summedPlace += place;
      if (call.detached) slot.detached++;
      // Some tracers round a start to the millisecond, so a slight overlap is none.
      if (busyUntilMs - call.startMs > call.durationMs / 2) slot.concurrent++;
      if (!call.detached) busyUntilMs = Math.max(busyUntilMs, call.startMs + call.durationMs);
    }
    return endpoint;
  }

  private operationAt(
    endpoint: string,
    names: Pick<ObservedOperation, 'component' | 'name' | 'tracedName'>,
  ): ObservedOperation {
    const operation = this.operations.get(endpoint) ?? {
      ...names,
      count: 0,
      failed: 0,
      durationsMs: [],
      ownMs: [],
      slots: new Map(),
    };
    if (this.operations.set(endpoint, operation).size > MAX_OPERATIONS) {
      throw new InputError(
        `"${endpoint}" is past the limit of ${MAX_OPERATIONS} operations. Do span names hold ids? Name spans by their route.`,
      );
    }
    return operation;
  }

  private nameOf(traced: string): string {
    let name = this.names.get(traced);
    if (name) return name;
    const taken = new Set([USERS, ...this.names.values()]);
    name = plainName(traced);
    for (let n = 2; taken.has(name); n++) name = `${plainName(traced)}-${n}`;
    this.names.set(traced, name);
    return name;
  }
}
