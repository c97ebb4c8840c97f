import { z } from 'zod';

const share = z.number().min(0).max(1);
const amount = z.number().min(0);
const optional = <S extends z.ZodType>(schema: S, meaning: string) => schema.nullable().default(null).describe(meaning);
const operation = z.string().nullable().default(null);
const peer = z.string().nullable().default(null);
const someInputs = z.strictObject({ operation, share });

/**
 * The state of one instance that a mechanism or a benign event can change. An `operation`, `peer` or `from`
 * of null means all. The runtime enforces the first three and the sidecar's; service code honours the rest.
 */
export const settingsSchema = z.strictObject({
  running: z.boolean().default(true).describe('If false, the instance is stopped, and callers are refused.'),
  frozen: z.boolean().default(false).describe('If true, the process is there but runs nothing.'),
  cpuLimitCores: optional(z.number().min(0.001).max(1), "Replaces the component's CPU limit."),

  clockOffsetMs: z.number().default(0).describe("Added to the instance's clock."),
  ingress: optional(
    z.strictObject({
      from: peer,
      delayMs: amount.default(0),
      lossShare: share.max(0.9).default(0),
      dropShare: share.default(0),
    }),
    'The network into the instance: added delay, packets that must be sent again, and calls that never arrive.',
  ),
  expiredShare: share.default(0).describe('The share of incoming handshakes that present an expired certificate.'),
  lookupFailureShare: share.default(0).describe('The share of outgoing calls whose name lookup fails.'),

  timeout: optional(z.strictObject({ peer, ms: z.number().positive() }), "Replaces the client's timeout."),
  poolSize: optional(z.number().int().min(1), "Replaces the size of each of the client's pools."),
  eagerRetries: optional(
    z.strictObject({ peer, count: z.number().int().min(1).max(50) }),
    'Retries sent at once, without waiting for a failure or cancelling the earlier attempts.',
  ),
  staleAddress: optional(
    z.strictObject({ peer, share }),
    'The share of calls sent to an address where nothing listens.',
  ),
  revokedCredential: optional(
    z.strictObject({ peer, share }),
    'The share of calls that carry a credential no longer accepted.',
  ),
  unreturnedConnections: optional(z.strictObject({ peer, share }), 'The share of calls that keep their connection.'),
  repeatedCalls: optional(
    z.strictObject({ peer, times: z.number().int().min(1).max(200) }),
    'Makes each call this many times over.',
  ),

  extraWork: optional(
    z.strictObject({ operation, share: share.default(1), waitMs: amount.default(0), cpuMs: amount.default(0) }),
    'More time spent on some requests.',
  ),
  exceptions: optional(someInputs, 'The share of inputs on which the handler throws.'),
  unreadableReplies: optional(someInputs, 'The share of inputs whose reply callers cannot decode.'),
  wrongResults: optional(someInputs, 'The share of inputs that succeed with a wrong value.'),

  spinSliceMs: amount.default(0).describe('A background task that holds the core for this long, again and again.'),
  gcPauseMs: amount.default(0).describe('Lengthens the collection that runs about once a second.'),
  leakMbPerS: amount.default(0).describe('Memory that is allocated and kept.'),
  exitAfterS: optional(amount, 'The process exits once it has been up this long.'),

  lockHoldMs: amount
    .default(0)
    .describe('A database transaction that holds the write lock for this long, again and again.'),
  diskGrowthRatio: share.default(0).describe("Added to a database's disk use. Writes fail when it is full."),
  cacheCapacityShare: share.default(1).describe('The share of its working set that a cache can keep.'),
  consumerBlocked: z.boolean().default(false).describe('If true, message handlers block and never acknowledge.'),
  malformedShare: share.default(0).describe("The share of a queue's messages that cannot be decoded."),
  rateLimitPerS: optional(z.number().positive(), 'Calls a second that a provider accepts.'),

  batch: optional(
    z.strictObject({ cores: share, memoryMb: amount, diskRatio: share, gcMs: amount.default(0) }),
    'A scheduled job that works in short slices.',
  ),
  exportThreads: optional(
    z.number().int().min(1),
    'Limits the bulk exports that stream at once. The rest queue, and some give up.',
  ),
  contentionMs: amount.default(0).describe('A small wait added to every request, as from a busy neighbour.'),
  failingUploads: optional(
    z.strictObject({ perS: amount.max(100), failAfterMs: z.number().positive() }),
    'Background uploads to an outside collector that is down. They queue, fail and are retried; no request depends on them.',
  ),
  sidecarCrashEveryS: optional(
    z.number().min(1),
    "The sidecar that exports the instance's metrics crashes this often. Scrapes fail, and the platform counts its restarts as the instance's. Requests do not pass through it.",
  ),
  failingChore: optional(
    z.strictObject({ linesPerS: amount.max(10), wording: z.number().int() }),
    'A background chore that fails and logs errors. No request depends on it.',
  ),
});
export type Settings = z.infer<typeof settingsSchema>;
export type SettingsPatch = z.input<typeof settingsSchema>;

export const HEALTHY: Settings = settingsSchema.parse({});

/** Whether a setting's `peer`, `from` or `operation` takes in this name. */
export function covers(scope: string | null, name: string): boolean {
  return scope === null || scope === name;
}
