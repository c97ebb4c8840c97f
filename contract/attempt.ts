import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { usageSchema } from './answer.js';
import { formatVersion, isoTime } from './format.js';
import { readJson } from './json-files.js';
import { mapperLogSchema } from './mapping.js';
import { resultSchema } from './run.js';

const time = isoTime.optional().describe('When it happened.');

/** One line of a transcript. Everything in it comes from the agent or the evidence, so it is shown as text. */
export const transcriptEventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('message'),
    time,
    role: z.enum(['system', 'user', 'assistant']).describe('Who spoke.'),
    text: z.string().describe('What was said.'),
  }),
  z.object({
    type: z.literal('tool'),
    time,
    name: z.string().describe('The tool called.'),
    input: z.unknown().optional().describe('Its arguments.'),
    output: z.string().describe('Its reply.'),
    is_error: z.boolean().optional().describe('Whether the call was refused or failed.'),
  }),
  z.object({ type: z.literal('note'), time, text: z.string().describe("Reasoning, or a remark of the harness's.") }),
]);
export type TranscriptEvent = z.infer<typeof transcriptEventSchema>;
export type ToolEvent = Extract<TranscriptEvent, { type: 'tool' }>;

/** `RUN/attempts/<case_id>.<repeat>.json`: all that is known of one attempt. */
const attemptSchema = z.object({
  format_version: formatVersion,
  result: resultSchema.describe('Its line in results.jsonl.'),
  started_at: isoTime,
  input: z.object({
    evidence_sha256: z.string().describe('The digest of the evidence files that the agent was given.'),
    command: z.string().optional().describe('The command that was started.'),
    moved_s: z.number().optional().describe('With --serve: how much later the agent saw every time.'),
  }),
  output: z.string().describe("The agent's output, before normalisation."),
  stderr: z.string().optional().describe("The end of a program's standard error."),
  exit_code: z.number().int().nullable().optional().describe("A program's exit code; null if a signal ended it."),
  transcript: z.array(transcriptEventSchema).describe("Messages and tool calls in order, a model's prompts included."),
  retries: z
    .array(z.object({ error: z.string(), waited_ms: z.number() }))
    .describe('Each infrastructure failure that was retried.'),
  other_usage: usageSchema
    .optional()
    .describe('Counted by budgets, but not in the result: failed tries, and tokens that were guessed.'),
  versions: z.record(z.string(), z.string()).describe('What ran the attempt, and the model that the server named.'),
  mapper: mapperLogSchema.optional().describe('In a prose run: what the mapper was told, and what it replied.'),
  kept_folder: z.string().optional().describe("The attempt's folder, where it was kept."),
});
export type Attempt = z.infer<typeof attemptSchema>;

export function attemptPath(runDir: string, caseId: string, repeat: number): string {
  return join(runDir, 'attempts', `${caseId}.${repeat}.json`);
}

export function readAttempt(runDir: string, caseId: string, repeat: number): Attempt | undefined {
  const path = attemptPath(runDir, caseId, repeat);
  return existsSync(path) ? readJson(path, attemptSchema) : undefined;
}
