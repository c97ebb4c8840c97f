import { z } from 'zod';
import { RELATIONS_MEAN, relationSchema } from './relations.js';
import { remedySchema } from './remedy.js';
import { conditionSchema, routeSchema } from './signature.js';
import { systemKind } from './system.js';
import { NO_FAULT } from './task.js';
import { changeKind } from './telemetry.js';

export const slug = z
  .string()
  .max(60)
  .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'use lower-case words joined by "-"');

/** The faults of the first release. No fault joins or leaves this set. */
export const CLASSIC = 'classic';
/** The faults of `expert`. */
export const PLATFORM = 'platform';

const notNone = slug.refine((id) => id !== NO_FAULT, `"${NO_FAULT}" stands for cases with no fault`);

const onsetShape = z.enum(['sudden', 'gradual', 'intermittent']);
export type OnsetShape = z.infer<typeof onsetShape>;

const scopeSchema = z.enum(['whole', 'peer', 'operation', 'replica']);
export type Scope = z.infer<typeof scopeSchema>;

const victimSchema = z.strictObject({
  is: relationSchema.describe(`How it is related to the target. ${RELATIONS_MEAN}`),
  kinds: z.array(systemKind).min(1).describe('The kinds that it may be.'),
  min_replicas: z.number().int().min(1).default(1).describe('The fewest replicas that it may have.'),
  max_replicas: z.number().int().min(1).optional().describe('The most.'),
  traffic: z
    .enum(['served', 'reads', 'writes', 'backed', 'unchecked'])
    .default('served')
    .describe(
      "The calls to it that suffer. Backed ones are a cache's reads that have a fallback. Unchecked ones keep coming while it fails: they pass no breaker, and are their request's first to it.",
    ),
  own_calls: z
    .boolean()
    .optional()
    .describe(
      "If true, only the target's own calls count, and only where a user waits for them. If false, only others' do.",
    ),
  sent: z.enum(['reads', 'writes']).optional().describe('What the target itself must send it.'),
});

const targetsSchema = z.strictObject({
  kinds: z
    .array(z.enum([...systemKind.options, 'node', 'zone']))
    .min(1)
    .describe('The kinds of entity that can be to blame.'),
  platform: z.boolean().optional().describe('If true, only a system with a platform can have the fault.'),
  victim: victimSchema
    .optional()
    .describe("Where the harm lands, if not on the target's own calls. Doses are then measured there."),
  min_replicas: z.number().int().min(1).default(1).describe('The fewest replicas that a target may have.'),
  traffic: z
    .enum(['served', 'sent', 'writes', 'used', 'consumed', 'backed'])
    .default('served')
    .describe(
      "The calls that the fault acts on: those the target serves or sends, its writes, those whose result is passed on, its queue's deliveries, or a cache's reads that have a fallback.",
    ),
  peer_kinds: z.array(systemKind).optional().describe('The kinds allowed at the other end of those calls.'),
  scopes: z
    .array(scopeSchema)
    .min(1)
    .default(['whole'])
    .describe('How much of that traffic is touched. The first is the usual scope; harder cases may take the others.'),
  min_calls_per_s: z
    .number()
    .positive()
    .optional()
    .describe('A target is drawn only if it has this many such calls a second.'),
  min_concurrency: z
    .number()
    .min(0)
    .default(0)
    .describe('A target is drawn only if each instance has this many such calls under way, on average.'),
});

const rangeSchema = z
  .tuple([z.number(), z.number()], 'write a range as [mildest, harshest]')
  .describe('From the mildest value to the harshest.');

const reactionSchema = z.strictObject({
  name: slug.describe("What the service's configuration calls it."),
  aftermath: remedySchema.optional().describe('The steps that mend what stays once it has stopped.'),
});

export const faultSchema = z.strictObject({
  id: notNone.describe("The fault's name, and the second half of a cause id."),
  category: notNone.describe('The category that it is scored in.'),
  set: slug.optional().describe('Only specs that list this set know the fault. With no set, every spec does.'),
  also_in: z.array(slug).optional().describe('Further sets that it is in.'),
  description: z.string().min(1).describe('What it is. Agents are shown this.'),
  platform_description: z
    .string()
    .min(1)
    .optional()
    .describe('What agents are shown in its place on a platform. It says what is wrong, and not what to look for.'),
  blame: z.string().min(1).describe('Which component is to blame. Agents are shown this.'),
  targets: targetsSchema.describe('Where it can strike.'),
  mechanism: z.string().describe('The code that applies and removes it.'),
  params: z.record(z.string(), rangeSchema).default({}).describe("Ranges for the mechanism's parameters."),
  onsets: z.array(onsetShape).min(1).default(['sudden']).describe('How it may begin. Easy cases take the first.'),
  change: changeKind.optional().describe('The kind of change that brings it, if one does.'),
  touches: z
    .array(z.string().min(1))
    .min(1)
    .optional()
    .describe(
      "On a platform: keys, flags or commits, one of which is in its change's diff. Harmless changes touch them too.",
    ),
  carrier: z
    .enum(['process', 'flag'])
    .optional()
    .describe(
      'On a platform: if "process", it lives in the running processes, and ends with them. If "flag", a flag brings it there, though no change does elsewhere.',
    ),
  remedy: remedySchema
    .optional()
    .describe(
      'On a platform: the steps that end it and its damage. If left out, roll back its change, restart its process, or undo it.',
    ),
  leads_to: z
    .array(slug)
    .optional()
    .describe(
      'On a platform: faults whose signatures its later links may show. Where its own holds, they yield to it.',
    ),
  dormant: z
    .enum(['expiry', 'schedule', 'load'])
    .optional()
    .describe('With depth: its change may do nothing until old values expire, a set time comes, or the load rises.'),
  reaction: reactionSchema
    .optional()
    .describe('With depth: a service may also do this by a standing rule, while one of its peers is in trouble.'),
  preconditions: z.array(conditionSchema).default([]).describe('What must hold at the target before the onset.'),
  signature: z
    .array(routeSchema)
    .min(1)
    .describe('What telemetry shows when it is the cause. Any one route is enough.'),
});
export type Fault = z.infer<typeof faultSchema>;

/** The kind of change that brings a fault on a platform, if one does. */
export const changeOf = ({ change, carrier }: Fault) => (carrier === 'flag' ? carrier : change);
