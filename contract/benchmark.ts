import { z } from 'zod';
import { FORMAT_VERSION, formatVersion } from './format.js';
import { PROMPTS } from './prompts.js';

export const protocolSchema = z.strictObject({
  timeout_s: z.number().positive().max(86_400).default(600).describe('Wall time allowed for one attempt.'),
  repeats: z.number().int().min(1).max(100).default(1).describe('Attempts at each case.'),
  max_tool_calls: z.number().int().positive().default(60).describe('Tool calls allowed in one attempt.'),
  max_tokens: z
    .number()
    .int()
    .positive()
    .default(2_000_000)
    .describe('Input and output tokens allowed in one attempt.'),
  max_cost_usd: z
    .number()
    .positive()
    .nullable()
    .default(null)
    .describe('Cost allowed for one attempt; null for no limit.'),
  max_output_bytes: z.number().int().positive().default(8_388_608).describe('Output allowed from one attempt.'),
  max_memory_mb: z.number().int().positive().default(4096).describe('Memory allowed, where the sandbox can limit it.'),
  network: z.boolean().default(true).describe('Whether a sandboxed agent may use the network.'),
  infrastructure_retries: z
    .number()
    .int()
    .min(0)
    .max(20)
    .default(4)
    .describe("Retries of a failure that is not the agent's."),
  gap_tolerance: z
    .number()
    .min(0)
    .max(1)
    .default(0.02)
    .describe('The share of attempts that may be gaps in a ranked run.'),
  prose: z.boolean().optional().describe('Present where agents get no list of causes, and answer with a report.'),
  live: z.boolean().optional().describe('Present where the incident goes on, and what agents do about it is scored.'),
  act_once: z.boolean().optional().describe('Present where, in a live run, the actions come with the answer.'),
});
export type Protocol = z.infer<typeof protocolSchema>;

export const stewardshipSchema = z.strictObject({
  owner: z.string().trim().min(1).optional().describe('Who answers for its releases.'),
  review_date: z.iso.date('must be a date such as 2030-01-31').optional().describe('When it is next reviewed.'),
  submission_limit: z.number().int().positive().optional().describe('Scored test runs allowed to one agent.'),
  retirement: z.string().trim().min(1).optional().describe('When a release is to be retired.'),
});
export type Stewardship = z.infer<typeof stewardshipSchema>;

/** What a testbed is for, in its maintainer's words. A spec gives these, and the contract repeats them. */
export const aboutSchema = z.object({
  name: z.string().min(1).describe("The testbed's name."),
  purpose: z.string().min(1).describe('The decisions that its scores are meant to inform.'),
  population: z.string().min(1).describe('The incidents that its cases stand for.'),
  exclusions: z.array(z.string()).default([]).describe('What it leaves out.'),
  licence: z.string().min(1).describe('The licence of its cases.'),
  stewardship: stewardshipSchema
    .optional()
    .describe('Who keeps it, and by what rules. The benchmark card repeats this.'),
});

/** Where collected cases come from. It is public, so it says nothing that tells one case's label. */
export const sourceSchema = z.object({
  name: z.string().describe("The source's name."),
  credit: z.string().describe('Who recorded and labelled its incidents, and where they are published.'),
  licence: z.string().describe("The licence of the source's cases."),
  cases: z.number().int().describe('The number of cases imported from it.'),
  labels: z.string().describe('How its labels were established. Faultbed ran none of its checks on them.'),
  reported_at_is_onset: z.boolean().describe('Whether reported_at is the true onset, which makes cases easier.'),
  notes: z.array(z.string()).describe('What the source lacks, and what the import changed.'),
});
export type Source = z.infer<typeof sourceSchema>;

export const METRIC = {
  name: 'exact_match',
  version: 1,
  definition: "1 if the answer's cause id is the label's, and 0 otherwise. A failed attempt scores 0.",
};

export const METHODOLOGY = {
  version: 1,
  estimate:
    'The mean over repeats, then over the cases of a category by design weight, then over categories by weight.',
  interval: "Wilson's interval on an effective sample size, from the variance between families within categories.",
  confidence: 0.95,
  bootstrap_resamples: 2000,
  bootstrap_seed: 'faultbed',
};

export const benchmarkSchema = aboutSchema.extend({
  format_version: formatVersion,
  task: z.string().describe('The capability measured.'),
  prompt: z
    .object({
      version: z.number().int().describe("The wording's version."),
      task: z.string().describe('What every agent is asked.'),
      tools_scaffold: z.string().describe('What the built-in tool-using model agent is also told.'),
      digest_scaffold: z.string().describe('What the built-in one-call model agent is also told.'),
    })
    .describe('The wording that agents are given.'),
  metric: z
    .object({
      name: z.string().describe("The primary metric's name."),
      version: z.number().int().describe("The scorer's version."),
      definition: z.string().describe('How one attempt is scored.'),
    })
    .describe('The primary metric.'),
  methodology: z
    .object({
      version: z.number().int().describe("The methodology's version."),
      estimate: z.string().describe('How scores are averaged.'),
      interval: z.string().describe('How the interval is made.'),
      confidence: z.number().describe("The interval's nominal coverage."),
      bootstrap_resamples: z.number().int().describe('Resamples in each bootstrap.'),
      bootstrap_seed: z.string().describe("The bootstrap's seed. It has nothing to do with the testbed's."),
    })
    .describe('How attempts become a score.'),
  categories: z.record(z.string(), z.number().positive()).describe("Each category's relative weight in the score."),
  limits: protocolSchema.describe('The protocol that every agent runs under.'),
  missing_cases: z
    .number()
    .int()
    .optional()
    .describe('Cases that the spec asked for, and for which no scenario passed its checks.'),
  sources: z.array(sourceSchema).optional().describe('The sources of collected cases.'),
});
export type Benchmark = z.infer<typeof benchmarkSchema>;

export function newBenchmark(
  about: z.input<typeof aboutSchema>,
  categories: Record<string, number>,
  limits: z.input<typeof protocolSchema> = {},
): Benchmark {
  return {
    format_version: FORMAT_VERSION,
    ...aboutSchema.parse(about),
    task: 'Name the root cause of one incident from its telemetry, or say that there is none.',
    prompt: PROMPTS,
    metric: METRIC,
    methodology: METHODOLOGY,
    categories,
    limits: protocolSchema.parse(limits),
  };
}
