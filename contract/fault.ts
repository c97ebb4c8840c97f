import { z } from 'zod';
import { conditionSchema, routeSchema } from './signature.js';
import { systemKind } from './system.js';
import { NO_FAULT } from './task.js';

export const slug = z
  .string()
  .max(60)
  .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'use lower-case words joined by "-"');

/** The faults of the first release. No fault joins or leaves this set. */
export const CLASSIC = 'classic';

const notNone = slug.refine((id) => id !== NO_FAULT, `"${NO_FAULT}" stands for cases with no fault`);

const onsetShape = z.enum(['sudden', 'gradual', 'intermittent']);
export type OnsetShape = z.infer<typeof onsetShape>;

const scopeSchema = z.enum(['whole', 'peer', 'operation', 'replica']);
export type Scope = z.infer<typeof scopeSchema>;

const targetsSchema = z.strictObject({
  kinds: z.array(systemKind).min(1).describe('The kinds of component that can be to blame.'),
  min_replicas: z.number().int().min(1).default(1).describe('The fewest replicas that a target may have.'),
  traffic: z
    .enum(['served', 'sent', 'writes', 'used', 'consumed'])
    .default('served')
    .describe(
      "The calls that the fault acts on: those the target serves or sends, its writes, those whose result is passed on, or its queue's deliveries.",
    ),
  peer_kinds: z.array(systemKind).optional().describe('The kinds allowed at the other end of those calls.'),
  scopes: z
    .array(scopeSchema)
    .min(1)
    .default(['whole'])
    .describe('How much of that traffic is touched. The first is the usual scope; harder cases may take the others.'),
  min_concurrency: z
    .number()
    .min(0)
    .default(0)
    .describe('A target is drawn only if each instance has this many such calls under way, on average.'),
});

const rangeSchema = z
  .tuple([z.number(), z.number()], 'write a range as [mildest, harshest]')
  .describe('From the mildest value to the harshest.');

export const faultSchema = z.strictObject({
  id: notNone.describe("The fault's name, and the second half of a cause id."),
  category: notNone.describe('The category that it is scored in.'),
  set: slug.optional().describe('Only specs that list this set know the fault. With no set, every spec does.'),
  description: z.string().min(1).describe('What it is. Agents are shown this.'),
  blame: z.string().min(1).describe('Which component is to blame. Agents are shown this.'),
  targets: targetsSchema.describe('Where it can strike.'),
  mechanism: z.string().describe('The code that applies and removes it.'),
  params: z.record(z.string(), rangeSchema).default({}).describe("Ranges for the mechanism's parameters."),
  onsets: z.array(onsetShape).min(1).default(['sudden']).describe('How it may begin. Easy cases take the first.'),
  change: z.enum(['deploy', 'config']).optional().describe('The kind of change event that brings it, if one does.'),
  preconditions: z.array(conditionSchema).default([]).describe('What must hold at the target before the onset.'),
  signature: z
    .array(routeSchema)
    .min(1)
    .describe('What telemetry shows when it is the cause. Any one route is enough.'),
});
export type Fault = z.infer<typeof faultSchema>;
