import { z } from 'zod';
import { isoTime } from './format.js';

const period = { from: isoTime.optional(), to: isoTime.optional() };

export const citationSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('metric'),
    component: z.string(),
    metric: z.string(),
    instance: z.string().optional(),
    ...period,
  }),
  z.object({ kind: z.literal('log'), component: z.string(), contains: z.string().min(1), ...period }),
  z.object({ kind: z.literal('span'), trace_id: z.string(), span_id: z.string().optional() }),
  z.object({ kind: z.literal('change'), component: z.string(), time: isoTime }),
]);
export type Citation = z.infer<typeof citationSchema>;

export const usageSchema = z.object({
  input_tokens: z.number().nonnegative().optional(),
  output_tokens: z.number().nonnegative().optional(),
  tool_calls: z.number().nonnegative().optional(),
  cost_usd: z.number().nonnegative().optional(),
});
export type Usage = z.infer<typeof usageSchema>;

export const answerSchema = z.object({
  cause_id: z.string().describe('One of allowed_causes.'),
  ranked: z.array(z.string()).optional().describe('Cause ids, best first.'),
  confidence: z.number().min(0).max(1).optional().describe('The probability that cause_id is right.'),
  explanation: z.string().optional().describe('Why this is the cause.'),
  citations: z.array(citationSchema).optional().describe('The evidence that the explanation rests on.'),
  usage: usageSchema.optional().describe('What the answer cost.'),
});
export type Answer = z.infer<typeof answerSchema>;
