import { z } from 'zod';
import { formatVersion } from './format.js';

export const outcomeSchema = z.enum(['cause', 'none', 'entity', 'hedged', 'off_catalog']);
export type Outcome = z.infer<typeof outcomeSchema>;

/** All that makes one mapper another. It names the key's variable, and never holds the key. */
export const mapperSchema = z.object({
  model: z.string(),
  provider: z.string(),
  base_url: z.string().nullable().describe("Null for the provider's own."),
  api_key_env: z.string().nullable().describe('Null for the usual one.'),
  prompt_sha256: z.string(),
});
export type Mapper = z.infer<typeof mapperSchema>;

/** What a report was found to say. */
export const mappingSchema = z.object({
  outcome: outcomeSchema,
  entity: z.string().nullable().describe('What it blames, if that is one entity.'),
  fault: z.string().nullable().describe('Only where the outcome is a cause.'),
  quote: z.string().nullable().describe("The report's words that name the mechanism."),
  corrected: z.literal(true).optional().describe("Present where this is a correction, and not the mapper's."),
});
export type Mapping = z.infer<typeof mappingSchema>;

/** How an attempt's report was mapped. */
export const mapperLogSchema = z.object({
  model: z.string(),
  system: z.string().describe("The mapper's instructions. Its message was the attempt's report."),
  replies: z.array(z.string()),
});
export type MapperLog = z.infer<typeof mapperLogSchema>;

export const mapperCalibrationSchema = z.object({
  format_version: formatVersion,
  mapper: mapperSchema,
  source: z.string().describe('Where the expected mappings came from.'),
  examples: z.number().int(),
  unmapped: z.number().int().describe('Examples with no valid reply. They count as disagreements.'),
  agreement: z.number(),
  kappa: z.number().nullable(),
  styles: z.record(z.string(), z.object({ examples: z.number().int(), agreed: z.number().int() })),
  disagreements: z.array(z.object({ example: z.string(), expected: z.string(), found: z.string() })),
  calibrated: z.boolean().describe('Whether agreement is at least 95%.'),
});
export type MapperCalibration = z.infer<typeof mapperCalibrationSchema>;
