import { z } from 'zod';
import { ACTION_NAMES } from './live/actions.js';

const stepSchema = z.strictObject({
  do: z
    .enum([...ACTION_NAMES, 'undo'])
    .describe(
      "One of a live agent's actions. Roll-back takes the fault's change back. Undo ends what the mechanism did; no agent can, so such cases get no harm_avoided.",
    ),
  at: z
    .enum(['target', 'victim', 'victims', 'residents', 'callers'])
    .default('target')
    .describe(
      'What is acted on. The victims are all that the fault could land on, and the residents of a node or zone are the components that it usually holds. The queues of a consumer are among its callers. To drain a zone is to drain its nodes.',
    ),
  key: z.string().optional().describe('For set: the key. The fault ends when it is given another value.'),
  value: z.union([z.string(), z.number()]).optional().describe('For set, scale and limit-client: the value.'),
  share: z.number().gt(0).max(1).default(0.8).describe('For shed-load: the share of requests turned away.'),
  for_s: z
    .number()
    .min(1)
    .max(300)
    .default(20)
    .describe('For shed-load, warm-cache, skip-backlog and wait: how long it lasts.'),
});
export type RemedyStep = z.infer<typeof stepSchema>;

export const remedySchema = z.array(stepSchema).min(1);
