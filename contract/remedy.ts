import { z } from 'zod';

const stepSchema = z.strictObject({
  do: z
    .enum([
      'roll-back',
      'undo',
      'restart',
      'drain',
      'move-traffic',
      'fail-over',
      'shed-load',
      'warm-cache',
      'skip-backlog',
      'wait',
    ])
    .describe(
      "The action. Roll-back takes the fault's change back. Undo ends what the mechanism did, as by ending a job or limiting a client.",
    ),
  at: z
    .enum(['target', 'victim', 'victims'])
    .default('target')
    .describe('What is acted on. The victims are all that the fault could land on.'),
  share: z.number().gt(0).max(1).default(0.8).describe('For shed-load: the share of requests turned away.'),
  for_s: z
    .number()
    .min(0)
    .max(600)
    .default(20)
    .describe('For shed-load, warm-cache, skip-backlog and wait: the time until the next step.'),
});
export type RemedyStep = z.infer<typeof stepSchema>;

export const remedySchema = z.array(stepSchema).min(1);
