import { z } from 'zod';
import { citationSchema } from './answer.js';

const linkSchema = z.object({
  entity: z.string().describe('A component, job, client, node or zone, or the resolver.'),
  role: z
    .enum(['cause', 'reaction', 'passage'])
    .describe(
      'The cause has the fault. A reaction is what a standing rule of the entity did about the link before it. Trouble only passes through any other link.',
    ),
  fault: z.string().optional().describe('For a cause, its fault. For a reaction, the fault that it looks like.'),
  says: z.string().describe("What is seen there, with its numbers from the agent's files."),
  citations: z.array(citationSchema).min(1).describe("Where it is seen in the agent's files."),
});
export type Link = z.infer<typeof linkSchema>;

const bystanderSchema = z.object({
  cause_id: z.string().describe('A catalogued fault that is really there, and is not behind the alert.'),
  change: z.string().optional().describe('The id of the change that carried it.'),
  on_path: z.boolean().describe('Whether the alerted journey meets it, mildly.'),
  chain: z.array(linkSchema).describe("Its links, in order. It is empty if the agent's files show nothing of it."),
});
export type Bystander = z.infer<typeof bystanderSchema>;

/** What happened in a case on a platform. It is as secret as the label. */
export const storySchema = z.object({
  chain: z
    .array(linkSchema)
    .describe(
      'From the cause to the site, which may be one entity. Each link differs from the control. It is empty where there is no fault.',
    ),
  victims: z.array(z.string()).describe('The other entities whose signals differ from the control.'),
  bystanders: z.array(bystanderSchema).describe('The control has them too.'),
});
export type Story = z.infer<typeof storySchema>;
