import { z } from 'zod';

const seconds = (most: number) => z.number().min(0).max(most);
const count = (least: number, most: number) => z.number().int().min(least).max(most);

const probeSchema = z.strictObject({
  period_s: count(1, 60).default(5).describe('The time between probes.'),
  timeout_ms: z.number().positive().max(60_000).default(1000).describe('A slower answer is a failure.'),
  failures: count(1, 20)
    .default(3)
    .describe('Failures in a row after which the process is killed. One fewer takes the pod out of service.'),
});

const scheduleSchema = z
  .strictObject({
    every_s: count(2, 86_400).describe('The time between starts.'),
    for_s: count(1, 86_400).describe('How long one run lasts.'),
  })
  .refine(({ every_s, for_s }) => for_s < every_s, 'for_s must be below every_s');

const deploymentSchema = z.strictObject({
  stack: z.string().optional().describe('The stack that it speaks in. If left out, each case draws one for its kind.'),
  cpu_request_cores: z
    .number()
    .min(0)
    .max(64)
    .default(0.1)
    .describe('The CPU that the scheduler sets aside for a pod.'),
  memory_request_mb: z
    .number()
    .min(0)
    .max(65_536)
    .optional()
    .describe('The memory that it sets aside. If left out, memory_mb.'),
  max_replicas: count(1, 60)
    .optional()
    .describe("For a service or gateway: the autoscaler's ceiling. If left out, three more than replicas."),
  target_cpu: z.number().gt(0).max(1).default(0.6).describe('The share of the CPU limit that the autoscaler aims at.'),
  probe: probeSchema.prefault({}).describe('Its readiness and liveness probe.'),
  max_surge: count(0, 20).default(1).describe('Pods beyond those wanted that a rollout may add.'),
  max_unavailable: count(0, 20).default(0).describe('Wanted pods that may be out of service in a rollout.'),
  drain_s: seconds(300).default(8).describe('How long a pod goes on serving once it is told to stop.'),
  warm_up_s: seconds(600).default(15).describe('For how long a new process needs more CPU.'),
  read_replicas: count(0, 19)
    .optional()
    .describe(
      'For a database: its replicas, beside the primary. If left out, the rest of its instances, and at least one.',
    ),
  max_connections: count(1, 100_000).default(100).describe('For a database: the connections that one instance allows.'),
  tables: z
    .record(z.string().min(1), z.array(z.string()))
    .default({})
    .describe("For a database: each table's operations. One left out is on the table that its name gives."),
  keys: count(1, 100_000).default(300).describe('For a cache: the keys in its working set.'),
  ttl_s: seconds(1_000_000).default(86_400).describe('For a cache: how long an entry is kept.'),
  runs_per_s: z
    .number()
    .min(0)
    .max(1000)
    .optional()
    .describe('For a job or client: how often it runs each of its operations. If left out, every two seconds.'),
  schedule: scheduleSchema.optional().describe('For a job: when it runs. If left out, always.'),
  feeds: z.array(z.string()).default([]).describe('For a job: the services that load the file that it writes.'),
});
/** How the platform runs one component. */
export type Deployment = z.infer<typeof deploymentSchema>;
export const USUAL_DEPLOYMENT = deploymentSchema.parse({});

const nodeSchema = z.strictObject({
  cores: count(1, 256).default(2).describe('Shared by its pods.'),
  memory_mb: z
    .number()
    .min(256)
    .max(4_194_304)
    .optional()
    .describe("Shared by its pods. If left out, twice the fullest node's requests."),
  disk_mb: z.number().min(100).default(4000).describe("The disk that holds its pods' logs and data."),
  connections: count(10, 10_000_000).default(1024).describe('The size of its connection table.'),
});

export const platformSchema = z.strictObject({
  zones: count(1, 6).default(3).describe('Nodes are spread evenly over this many zones.'),
  nodes: count(1, 500).optional().describe('If left out, enough for about seven pods on each.'),
  node: nodeSchema.prefault({}).describe('The size of every node.'),
  lookups_per_s: z.number().positive().default(400).describe('What the shared name resolver can answer.'),
  objectives: z
    .strictObject({
      freshness_s: seconds(86_400).default(5).describe('A read from a replica that is further behind is stale.'),
      lag_s: seconds(86_400).default(20).describe('A message that joins a queue that is further behind is stale.'),
      complete: z.boolean().default(true).describe('Whether an answer that lacks an optional part is degraded.'),
    })
    .prefault({})
    .describe("A stale or degraded request counts against its journey's objective."),
  components: z.record(z.string(), deploymentSchema).default({}).describe('How each component is run, by name.'),
});
export type Platform = z.infer<typeof platformSchema>;

/** The entity that answers name lookups. */
export const RESOLVER = 'resolver';
