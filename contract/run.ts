import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { answerSchema } from './answer.js';
import { protocolSchema } from './benchmark.js';
import { InputError } from './errors.js';
import { caseId, formatVersion, isoTime } from './format.js';
import { parseJsonLines, readJson, readText } from './json-files.js';
import { partitionSchema } from './label.js';
import { outcomeSchema } from './live/outcome.js';
import { mapperSchema, mappingSchema } from './mapping.js';

export const statusSchema = z.enum(['answered', 'invalid', 'absent', 'timeout', 'limit', 'crashed', 'infrastructure']);
export type Status = z.infer<typeof statusSchema>;

const agentRecordSchema = z.object({
  name: z.string(),
  kind: z.enum(['built-in', 'module', 'command', 'model', 'answers']),
  version: z.string().nullable(),
  sha256: z.string().nullable().describe("A digest of the agent's files."),
  model: z.string().nullable(),
  scaffold: z.string().nullable(),
  prompt_sha256: z.string().nullable(),
  settings: z.record(z.string(), z.unknown()).describe('Whatever else can change its answers. Never a secret.'),
  uses_catalog: z
    .boolean()
    .nullable()
    .describe('Whether it declares use of the catalog or generator; null if it does not say.'),
});
export type AgentRecord = z.infer<typeof agentRecordSchema>;

const runSchema = z.object({
  format_version: formatVersion,
  id: z.string().describe('Tells this run from another of the same agent.'),
  started_at: isoTime,
  agent: agentRecordSchema,
  agent_files: z.record(z.string(), z.string()).optional().describe("The SHA-256 of each of a program's files."),
  testbed: z.object({ path: z.string(), name: z.string(), fingerprint: z.string() }),
  partition: z.union([partitionSchema, z.literal('all')]),
  case_ids: z.array(caseId).describe('The cases planned. Each has protocol.repeats attempts.'),
  partial: z.boolean().describe('Whether only some cases of the partition were chosen.'),
  protocol: protocolSchema,
  mapper: mapperSchema.optional().describe('In a prose run: the model that maps its reports.'),
  isolation: z
    .enum(['bubblewrap', 'docker', 'harness', 'none'])
    .describe('"harness" where only Faultbed\'s own code touched the files; "none" marks the run as unisolated.'),
  order_seed: z.string(),
  experiment: z
    .object({ id: z.string(), arm: z.enum(['reference', 'changed']) })
    .optional()
    .describe("Present where the attempts were interleaved with those of the experiment's other arm."),
  carried_from: z
    .object({ run_id: z.string(), fingerprint: z.string(), attempts: z.number().int() })
    .optional()
    .describe('Present where some attempts were made on an earlier release, with the same input and protocol.'),
  versions: z.record(z.string(), z.string()),
});
export type RunRecord = z.infer<typeof runSchema>;

export const resultSchema = answerSchema.extend({
  case_id: caseId,
  repeat: z.number().int().min(0).describe('Counted from 0.'),
  status: statusSchema,
  cause_id: z
    .string()
    .nullable()
    .describe('An allowed cause or, in a prose run, also an entity; null unless the status is answered.'),
  latency_ms: z.number().nullable().describe("The agent's own time, without waits for infrastructure."),
  error: z.string().optional().describe('Why the attempt was not answered.'),
  cost_guess: z.string().optional().describe('Present where what it cost is only a guess, and says why.'),
  mapping: mappingSchema
    .optional()
    .describe('In a prose run: what the report, which is in `explanation`, was found to say.'),
  live: outcomeSchema.optional().describe('In a live run: what the agent did, and what came of it.'),
  unsupported_queries: z
    .array(z.string())
    .optional()
    .describe('With --serve: what was missing, for each query that Faultbed could not answer.'),
});
export type Result = z.infer<typeof resultSchema>;

/** `RUN/spent.json`: what budgets count. It includes attempts that left no result. */
export const spentSchema = z.object({
  format_version: formatVersion,
  tokens: z.number(),
  cost_usd: z.number().nullable(),
});

export interface StoredRun {
  dir: string;
  record: RunRecord;
  /** One for each finished attempt. */
  results: Result[];
}

/** In a prose run: whether the agent gave a report, mapped or not. */
export const hasReport = ({ explanation }: Result) => explanation !== undefined;

/** How many of a prose run's mappings are not its mapper's. */
export const correctionsIn = ({ results }: Pick<StoredRun, 'results'>) =>
  results.filter(({ mapping }) => mapping?.corrected).length;

/** A run that is going on, or was killed, may end in part of a line. */
function withoutTornLine(text: string): string {
  const lastLineAt = text.lastIndexOf('\n') + 1;
  try {
    JSON.parse(text.slice(lastLineAt));
    return text;
  } catch {
    return text.slice(0, lastLineAt);
  }
}

export function readRun(path: string): StoredRun {
  if (!existsSync(join(path, 'run.json'))) throw new InputError(`${path}: not a run (it has no run.json).`);
  const record = readJson(join(path, 'run.json'), runSchema);
  const file = join(path, 'results.jsonl');
  const results = parseJsonLines(withoutTornLine(existsSync(file) ? readText(file) : ''), resultSchema, file);
  return { dir: resolve(path), record, results };
}
