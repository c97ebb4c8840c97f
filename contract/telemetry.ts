import { z } from 'zod';
import { formatVersion, isoTime } from './format.js';

/** The component under which user journeys are measured; its instances are the journeys' names. */
export const USERS = 'users';

export const componentKind = z.enum([
  'client',
  'gateway',
  'service',
  'database',
  'cache',
  'queue',
  'provider',
  'job',
  'unknown',
]);
export type ComponentKind = z.infer<typeof componentKind>;

export const topologySchema = z.object({
  format_version: formatVersion,
  components: z
    .array(
      z.object({
        name: z.string().describe("The component's name."),
        kind: componentKind.describe('What sort of component it is. A provider is run by someone else.'),
      }),
    )
    .describe('The parts of the system.'),
  calls: z
    .array(
      z.object({
        from: z.string().describe('The caller, or a queue that delivers.'),
        to: z.string().describe('The callee, or the consumer.'),
      }),
    )
    .describe('Who calls whom.'),
  zones: z.array(z.string()).optional().describe('On a platform: its zones.'),
  nodes: z
    .array(
      z.object({
        name: z.string().describe("The node's name."),
        zone: z.string().describe('Its zone.'),
        components: z.array(z.string()).describe('The components whose pods usually run on it.'),
      }),
    )
    .optional()
    .describe('On a platform: the machines, whose cores, memory, disk and connection table their pods share.'),
  jobs: z
    .array(
      z.object({
        name: z.string().describe("The job's name."),
        every_s: z.number().optional().describe('The usual time between its starts.'),
        for_s: z.number().optional().describe('How long it usually runs.'),
        feeds: z.array(z.string()).describe('The services that load the file that it writes.'),
      }),
    )
    .optional()
    .describe('On a platform: the components that run on a schedule.'),
  clients: z.array(z.string()).optional().describe('On a platform: the programs outside that call the system.'),
});
export type Topology = z.infer<typeof topologySchema>;

const attributes = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

export const logLineSchema = z.object({
  time: isoTime.describe("When the line was written, by the instance's own clock."),
  component: z.string().describe('The component that wrote it.'),
  instance: z.string().describe('The instance that wrote it.'),
  level: z.enum(['debug', 'info', 'warn', 'error', 'unknown']).describe('Its severity.'),
  message: z.string().describe('Its text.'),
  trace_id: z.string().optional().describe('The request that it is about. That trace may not have been sampled.'),
  peer: z.string().optional().describe('The other component, where the line is about a call.'),
  attributes: attributes.optional().describe('Further fields, as the source gave them.'),
});
export type LogLine = z.infer<typeof logLineSchema>;

export const spanSchema = z.object({
  trace_id: z.string().describe('The request that the span belongs to.'),
  span_id: z.string().describe("The span's id within its trace."),
  parent_span_id: z.string().nullable().describe('The span that caused it; null for a root.'),
  component: z.string().describe('The component that recorded it.'),
  instance: z.string().optional().describe('The instance that recorded it.'),
  name: z.string().describe('The operation served or called.'),
  kind: z
    .enum(['server', 'client', 'producer', 'consumer', 'internal'])
    .optional()
    .describe('The side of the call. A client span covers one attempt, from when it has a connection.'),
  peer: z.string().optional().describe('The component called, on a client or producer span.'),
  start: isoTime.describe("When it began, by the instance's own clock."),
  duration_ms: z.number().describe('How long it took.'),
  status: z.enum(['ok', 'error', 'unset']).describe('How it ended.'),
  code: z.string().optional().describe('The gRPC status name of an error.'),
  attempt: z.number().int().optional().describe('On a retry, its number: 2 is the first retry.'),
  attributes: attributes.optional().describe('Further fields, as the source gave them.'),
  events: z
    .array(
      z.object({
        name: z.string().describe('What happened, such as "exception".'),
        time: isoTime.describe('When.'),
        attributes: attributes.describe('Its particulars.'),
      }),
    )
    .optional()
    .describe('On a platform: what happened during the span.'),
});
export type Span = z.infer<typeof spanSchema>;

export const changeKind = z.enum(['deploy', 'config', 'scale', 'flag', 'migration', 'policy']);
export type ChangeKind = z.infer<typeof changeKind>;

/** Whether a change of this kind replaces a service's pods, on a platform. */
export const rollsPods = (kind: ChangeKind | undefined) => kind === 'deploy' || kind === 'config';

export const changeSchema = z.object({
  id: z.string().optional().describe('On a platform: the name of the change.'),
  time: isoTime.describe('When the change was made.'),
  component: z.string().describe('The component changed.'),
  kind: changeKind.describe(
    'A new release, new settings or another replica count. On a platform, also a feature flag, a migration of a database that the component uses, or a rule of the platform.',
  ),
  summary: z.string().describe('What the change log says. Most changes are harmless.'),
  diff: z
    .array(z.string())
    .optional()
    .describe('On a platform: its commits, or each key that it sets, as "key: old -> new".'),
});
export type Change = z.infer<typeof changeSchema>;
