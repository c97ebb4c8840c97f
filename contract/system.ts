import { z } from 'zod';
import { platformSchema } from './platform.js';

export const MAX_COMPONENTS = 1000;
export const MAX_REQUESTS_PER_S = 1000;

export const nameSchema = z
  .string()
  .max(80)
  .regex(/^[A-Za-z0-9][A-Za-z0-9_-]*$/, 'a name holds only letters, digits, "-" and "_"');

const endpoint = z.string().regex(/^[^.]+\..+$/, 'write a call as "component.operation"');

export const systemKind = z.enum(['gateway', 'service', 'database', 'cache', 'queue', 'provider', 'job', 'client']);
export type SystemKind = z.infer<typeof systemKind>;

const callFields = {
  call: endpoint.describe('The operation to call, as component.operation.'),
  probability: z.number().gt(0).max(1).default(1).describe('The share of requests that make this call.'),
  times: z.number().int().min(1).max(100).default(1).describe('How many times in a row it is made.'),
  optional: z.boolean().default(false).describe('Whether the request goes on if the call fails.'),
  uses: endpoint.optional().describe('An earlier call of this operation, whose result is passed on and validated.'),
};

/** Lets a step be written as a bare "component.operation". */
const orEndpoint = <S extends z.ZodType>(schema: S) =>
  z.union([endpoint.transform((call): unknown => ({ call })).pipe(schema), schema]);

const plainCall = orEndpoint(z.strictObject(callFields));
const callSchema = orEndpoint(
  z.strictObject({
    ...callFields,
    on_miss: z.array(plainCall).optional().describe('For a cache: the calls to make when the key is not there.'),
  }),
);
export type Call = z.infer<typeof callSchema>;

const stepSchema = z.union([
  callSchema,
  z.strictObject({ parallel: z.array(callSchema).min(1).describe('Calls made at the same time.') }),
]);
export type Step = z.infer<typeof stepSchema>;

const operationSchema = z.strictObject({
  cpu_ms: z.number().min(0).max(10_000).default(1).describe('Median CPU time.'),
  wait_ms: z.number().min(0).max(60_000).default(2).describe('Median time spent waiting, as on a disk.'),
  spread: z.number().min(0).max(0.6).default(0.2).describe('How heavy the tail is: p99 is the median times 99^spread.'),
  writes: z.boolean().default(false).describe('For a database: whether it takes a lock and needs disk space.'),
  calls: z.array(stepSchema).default([]).describe('The calls that it makes, in order.'),
});
export type Operation = z.infer<typeof operationSchema>;

const clientSchema = z.strictObject({
  timeout_ms: z.number().positive().max(600_000).default(1500).describe('Time allowed for one attempt.'),
  retries: z.number().int().min(0).max(10).default(1).describe('Further attempts after a failure that may pass.'),
  backoff_ms: z.number().min(0).max(60_000).default(25).describe('The wait before the first retry; it then doubles.'),
  pool: z
    .number()
    .int()
    .min(1)
    .max(10_000)
    .default(6)
    .describe('Connections shared by calls to services, queues and providers.'),
  store_pool: z.number().int().min(1).max(10_000).default(5).describe('Connections to each database or cache.'),
  breaker: z.boolean().default(false).describe('Whether calls to a failing peer are cut off for a while.'),
});

const componentSchema = z.strictObject({
  kind: systemKind.describe(
    'What sort of component it is. A provider is outside, and gives no telemetry. A job or client runs its own operations, and needs a platform.',
  ),
  replicas: z.number().int().min(1).max(20).default(1).describe('Its instances.'),
  workers: z.number().int().min(1).max(10_000).default(12).describe('Requests that one instance serves at once.'),
  max_waiting: z.number().int().min(0).max(100_000).default(32).describe('Requests that may wait for a worker.'),
  cpu_limit_cores: z
    .number()
    .min(0.01)
    .max(64)
    .default(0.5)
    .describe('The CPU limit. An instance has this many cores, rounded up, and each has an equal part of it.'),
  memory_mb: z.number().min(1).max(65_536).default(90).describe('Memory in use when idle.'),
  memory_limit_mb: z.number().min(2).max(65_536).default(256).describe('Above this, the instance is killed.'),
  startup_s: z.number().min(0).max(300).default(8).describe('How long a restart takes.'),
  error_rate: z
    .number()
    .min(0)
    .max(1)
    .default(0.0003)
    .describe('The share of calls, served or made, that fail in health.'),
  client: clientSchema.prefault({}).describe('How it calls others.'),
  hit_rate: z
    .number()
    .min(0)
    .max(1)
    .default(0.99)
    .describe('For a cache: the share of reads that hit when it is warm.'),
  consumer: z
    .union([endpoint, z.array(endpoint).min(1).max(20)])
    .optional()
    .describe(
      'For a queue: the operation that its messages are delivered to, or a list of them. Each gets every message, at its own pace.',
    ),
  partitions: z
    .number()
    .int()
    .min(1)
    .max(256)
    .default(2)
    .describe('For a queue: ordered streams, each delivering one message at a time.'),
  capacity: z
    .number()
    .int()
    .min(1)
    .max(1_000_000)
    .default(20)
    .describe('For a queue: the backlog, of its slowest consumer, at which it refuses messages.'),
  operations: z.record(z.string().min(1), operationSchema.prefault({})).describe('What it serves, by name.'),
});
export type Component = z.infer<typeof componentSchema>;

const journeySchema = z.strictObject({
  call: endpoint.describe('The operation that a user calls.'),
  weight: z.number().positive().default(1).describe("The journey's relative share of requests."),
  timeout_ms: z.number().positive().max(600_000).default(4000).describe('When a user gives up.'),
  objective: z
    .strictObject({
      latency_ms: z.number().positive().describe('A request is good if it succeeds within this time.'),
      target: z.number().gt(0).lt(1).default(0.95).describe('The share of requests that must be good.'),
    })
    .optional()
    .describe('If left out, it is set from a healthy run.'),
});

export const systemSchema = z.strictObject({
  id: nameSchema.describe("The system's name."),
  description: z.string().default('').describe('What it is.'),
  requests_per_s: z.number().positive().max(MAX_REQUESTS_PER_S).default(12).describe('Mean user requests a second.'),
  journeys: z.record(nameSchema, journeySchema).describe('What users do, by name.'),
  components: z.record(nameSchema, componentSchema).describe('Its parts, by name.'),
  platform: platformSchema.optional().describe('What it runs on. Write {} for the usual one.'),
});
export type System = z.infer<typeof systemSchema>;
export type SystemInput = z.input<typeof systemSchema>;

export function splitEndpoint(call: string): [component: string, operation: string] {
  const dot = call.indexOf('.');
  return [call.slice(0, dot), call.slice(dot + 1)];
}

export function componentOf(system: System, name: string): Component {
  const component = system.components[name];
  if (!component) throw new Error(`system ${system.id} has no component ${name}`);
  return component;
}

export function operationOf(system: System, call: string): Operation {
  const [component, name] = splitEndpoint(call);
  const operation = componentOf(system, component).operations[name];
  if (!operation) throw new Error(`system ${system.id} has no operation ${call}`);
  return operation;
}

/** Every call that an operation can make, with its place under the operation. */
export function callsOf({ calls }: Operation): { call: Call; at: PropertyKey[] }[] {
  const withMisses = (call: Call, at: PropertyKey[]) => [
    { call, at },
    ...(call.on_miss ?? []).map((miss, i) => ({ call: miss, at: [...at, 'on_miss', i] })),
  ];
  return calls.flatMap((step, i) =>
    'parallel' in step
      ? step.parallel.flatMap((call, j) => withMisses(call, ['calls', i, 'parallel', j]))
      : withMisses(step, ['calls', i]),
  );
}

export const consumersOf = ({ consumer }: Pick<Component, 'consumer'>): string[] => [consumer ?? []].flat();

export const coresOf = ({ cpu_limit_cores }: Component) => Math.ceil(cpu_limit_cores);

/** The share of the time that one core may run. */
export const limitPerCore = (spec: Component) => spec.cpu_limit_cores / coresOf(spec);

export function instancesOf(system: System, name: string): string[] {
  return Array.from({ length: componentOf(system, name).replicas }, (_, replica) => `${name}-${replica}`);
}
