import { z } from 'zod';

/** The ways in which a subsystem can fail a request. */
export const REFUSALS = ['internal', 'unavailable', 'overloaded', 'invalid', 'unauthenticated'] as const;
export type Refusal = (typeof REFUSALS)[number];

/** What a subsystem yields, so that time passes. */
export interface Delay {
  kind: 'wait' | 'cpu';
  us: number;
}

export interface ServedRequest {
  operation: string;
  /** The calling component. */
  from: string;
  /** From 0 to 1: what the user sent. It is the same on every attempt and at every depth. */
  input: number;
  /** A draw from 0 to 1. A name gives one value for this attempt, whatever else happens in the run. */
  random(name: string): number;
  /** Records an event, with this request's trace id. */
  emit(event: string, params?: Record<string, string | number>): void;
  wait(ms: number): Generator<Delay, void, unknown>;
  /** Queues for one of the instance's cores, and uses it for this long. */
  useCpu(ms: number): Generator<Delay, void, unknown>;
}

/** One life of one instance, as a subsystem sees it. */
export interface HostProcess {
  component: string;
  /** What is in force now. Read it anew each time. */
  readonly settings: Readonly<Record<string, number>>;
  /** Seconds since the process started. */
  readonly uptimeS: number;
  /** A draw from 0 to 1. A name gives one value for this instance and second. */
  random(name: string): number;
  emit(event: string, params?: Record<string, string | number>): void;
  /** Adds to a metric whose name ends in `_per_s`. */
  count(metric: string, amount?: number): void;
  /** Sets any other metric. */
  gauge(metric: string, value: number): void;
  /** Sets how much memory the subsystem holds. Over its limit, the process is killed. */
  holdMemory(mb: number): void;
}

export interface Conduct {
  /** Runs for each request that has a worker, before its own work. What it returns fails the request. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a generator with no return statement returns void.
  serve?(request: ServedRequest): Generator<Delay, Refusal | undefined | void, unknown>;
  /** Runs once a second. */
  tick?(): void;
}

const name = z.string().regex(/^[a-zA-Z][a-zA-Z0-9]*$/, 'use letters and digits, as in "maxEntries"');
const snakeName = z.string().regex(/^[a-z][a-z0-9_]*$/, 'use lower-case words joined by "_"');

const settingSchema = z.strictObject({
  healthy: z.number(),
  combine: z.enum(['add', 'multiply', 'lowest', 'highest']),
  min: z.number().default(0),
  max: z.number().optional(),
});
export type AddedSetting = z.infer<typeof settingSchema>;

const eventSchema = z
  .strictObject({
    level: z.enum(['info', 'warn', 'error']),
    text: z.string().regex(/^[^\r\n]+$/, 'write one line'),
    params: z.record(snakeName, z.enum(['number', 'string'])).default({}),
  })
  .superRefine(({ text, params }, context) => {
    const shown = [...text.matchAll(/\{(\w+)\}/g)].map(([, param]) => param as string);
    const refuse = (message: string) => context.addIssue({ code: 'custom', message });
    for (const param of shown)
      if (!Object.hasOwn(params, param)) refuse(`the text has {${param}}, and params does not give its type`);
    for (const param of Object.keys(params)) {
      if (param === 'peer') refuse('"peer" is a field of a log line, so give the parameter another name');
      else if (!shown.includes(param)) refuse(`the text lacks {${param}}, so no agent could read it`);
    }
  });
export type AddedEvent = z.infer<typeof eventSchema>;

export const subsystemSchema = z.strictObject({
  on: z.array(z.enum(['gateway', 'service', 'database', 'cache', 'queue', 'job'])).min(1),
  settings: z.record(name, settingSchema).default({}),
  events: z.record(snakeName, eventSchema).default({}),
  metrics: z.record(snakeName, z.strictObject({ unit: z.string().min(1), meaning: z.string().min(1) })).default({}),
  start: z.custom<(process: HostProcess) => Conduct>(
    (value) => typeof value === 'function',
    'write start(process) { return { *serve(request) { … }, tick() { … } }; }',
  ),
});

/** State and behaviour that a catalog adds to every component of some kinds, in every run. */
export type Subsystem = z.input<typeof subsystemSchema>;
export type CheckedSubsystem = z.output<typeof subsystemSchema>;
