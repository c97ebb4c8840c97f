import { z } from 'zod';
import { paramValue } from './stack.js';
import { logLineSchema } from './telemetry.js';

const wordingSchema = z.strictObject({
  when: z.record(z.string(), paramValue).default({}),
  level: logLineSchema.shape.level,
  text: z.string().min(1),
});
export type ClassicWording = z.infer<typeof wordingSchema>;

/** The stack of every case that has no platform: bare sentences, with the `events` and `phrases` of any other stack. */
export const classicStackSchema = z.strictObject({
  id: z.string(),
  events: z.record(z.string(), z.union([z.array(wordingSchema), wordingSchema.transform((only) => [only])])),
  phrases: z.record(z.string(), z.union([z.array(z.string()).min(1), z.record(z.string(), z.string())])).default({}),
});
export type ClassicStackFile = z.infer<typeof classicStackSchema>;
