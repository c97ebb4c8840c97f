import { z } from 'zod';
import { logLineSchema } from './telemetry.js';

export const paramValue = z.union([z.string(), z.number(), z.boolean()]);
export type EventParams = Record<string, z.infer<typeof paramValue>>;

const wordingSchema = z.strictObject({
  when: z.record(z.string(), paramValue).default({}).describe('The parameters for which this wording is used.'),
  level: logLineSchema.shape.level,
  text: z.string().min(1).describe('The line. {name} stands for a parameter, or its phrase; {peer} for the peer.'),
});
export type Wording = z.infer<typeof wordingSchema>;

/** How one kind of software speaks. */
export const stackSchema = z.strictObject({
  id: z.string(),
  events: z
    .record(z.string(), z.union([z.array(wordingSchema), wordingSchema.transform((only) => [only])]))
    .describe("Each event's wordings. The first that applies is used, and with none the event leaves no line."),
  phrases: z
    .record(z.string(), z.union([z.array(z.string()).min(1), z.record(z.string(), z.string())]))
    .default({})
    .describe("The words for each of a parameter's values, or a list from which a number from 0 to 1 picks."),
});
export type StackFile = z.infer<typeof stackSchema>;
