import type { SystemInput } from '../../contract/system.js';
import type { Dice } from '../dice.js';
import { READ_VERBS, Vocabulary, WRITE_VERBS } from './vocabulary.js';

type ComponentInput = SystemInput['components'][string];
export type CallInput = { call: string; uses?: string; optional?: boolean; on_miss?: string[] };

/** A component of a system that is being made up. */
export interface Part {
  name: string;
  noun: string;
  spec: ComponentInput;
}

/** An operation, with what calling it costs. */
export interface Endpoint {
  call: string;
  part: Part;
  steps: CallInput[];
  /** The calls that one call to it comes to, itself included. */
  calls: number;
  /** The longest chain of calls below it. */
  height: number;
}

/** Adds plausible components and operations to a system. */
export class Draft {
  readonly components: SystemInput['components'] = {};
  private readonly vocabulary: Vocabulary;
  private readonly endpoints = new Map<string, Endpoint>();

  constructor(private readonly dice: Dice) {
    this.vocabulary = new Vocabulary(dice);
  }

  add(role: Parameters<Vocabulary['next']>[0]): Part {
    const { dice } = this;
    const service = () => ({
      kind: 'service' as const,
      replicas: dice.pick([1, 1, 2, 2, 3]),
      workers: dice.integer(6, 12),
      memory_mb: dice.integer(70, 120),
      startup_s: dice.integer(6, 10),
      client: { retries: dice.pick([0, 1, 1, 1, 2]), breaker: dice.chance(0.25), pool: dice.integer(5, 8) },
    });
    const specs = {
      service,
      consumer: () => ({ ...service(), replicas: dice.integer(1, 2) }),
      database: () => ({
        kind: 'database' as const,
        workers: dice.integer(4, 6),
        cpu_limit_cores: 1,
        memory_mb: dice.integer(100, 150),
      }),
      cache: () => ({ kind: 'cache' as const, replicas: dice.integer(1, 2), hit_rate: 0.996 }),
      queue: () => ({ kind: 'queue' as const, capacity: dice.integer(16, 30) }),
      provider: () => ({ kind: 'provider' as const, workers: 64 }),
    };
    const part = { ...this.vocabulary.next(role), spec: { ...specs[role](), operations: {} } };
    this.components[part.name] = part.spec;
    return part;
  }

  addGateway(replicas: number): Part {
    const name = this.dice.pick(['gateway', 'edge', 'frontend', 'api-gateway']);
    const spec = { kind: 'gateway' as const, replicas, workers: 32, client: { retries: 0, pool: 12 }, operations: {} };
    this.components[name] = spec;
    return { name, noun: name, spec };
  }

  /** Gives a part an operation, unless it has one of that name. */
  operation(part: Part, name: string, cpuMs: [number, number], waitMs: [number, number], writes = false): Endpoint {
    const call = `${part.name}.${name}`;
    const known = this.endpoints.get(call);
    if (known) return known;
    const steps: CallInput[] = [];
    const time = ([low, high]: [number, number]) => Math.round(10 * this.dice.between(low, high)) / 10;
    part.spec.operations[name] = { cpu_ms: time(cpuMs), wait_ms: time(waitMs), writes, calls: steps };
    const endpoint = { call, part, steps, calls: 1, height: 0 };
    this.endpoints.set(call, endpoint);
    return endpoint;
  }

  serviceOperation(part: Part, writes: boolean): Endpoint {
    return this.operation(
      part,
      `${this.dice.pick(writes ? WRITE_VERBS : READ_VERBS)}_${part.noun}`,
      [1.5, 3.5],
      [3, 25],
    );
  }

  query(database: Part, noun: string, writes: boolean): Endpoint {
    return this.operation(
      database,
      `${writes ? 'update' : 'select'}_${noun}`,
      [0.8, 1.5],
      writes ? [10, 22] : [6, 16],
      writes,
    );
  }

  /** Adds a call to an operation. A caller's timeout grows with the depth below it. */
  connect(from: Endpoint, to: Endpoint, more: Omit<CallInput, 'call'> = {}): void {
    from.steps.push({ call: to.call, ...more });
    from.calls += to.calls;
    from.height = Math.max(from.height, to.height + 1);
    const { spec } = from.part;
    spec.client = {
      ...spec.client,
      timeout_ms: Math.max(spec.client?.timeout_ms ?? 0, Math.min(3000, 800 + 350 * from.height)),
    };
  }
}
