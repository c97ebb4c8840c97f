import { z } from 'zod';
import { stepSchema } from './actions.js';

const curve = z.array(z.number());

/** What came of a live attempt. It tells of the cause, so it is as secret as the label. */
export const outcomeSchema = z.object({
  steps: z.array(stepSchema).describe('What the agent did. Taking them again gives all the rest.'),
  harm_avoided: z
    .number()
    .min(-1)
    .max(1)
    .nullable()
    .describe("Its gain over the remedy's; null with no fault, or if the remedy was not shown to resolve the case."),
  resolved: z.boolean().describe('The objectives held at the end, with no load shed and capacity within bounds.'),
  mitigated_s: z
    .number()
    .describe('From the report until the alerted journey last breached; the horizon if unresolved.'),
  harm_added: z
    .number()
    .describe('Bad requests that it added to other journeys, or with no fault to any, and work that it lost.'),
  needless_actions: z.number().int().describe('Actions on something that the remedy leaves alone.'),
  bad_requests: z
    .object({ step_s: z.number(), nothing: curve, agent: curve, remedy: curve })
    .describe('Of all journeys, in each step from the report: doing nothing, with the agent, and with the remedy.'),
});
export type LiveOutcome = z.infer<typeof outcomeSchema>;
