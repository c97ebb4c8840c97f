import { z } from 'zod';
import { InputError } from '../../contract/errors.js';
import { difficultySchema } from '../../contract/label.js';
import { isTooDeep, MOST_LEVELS } from '../../contract/nesting.js';
import { INCIDENT_NUMBERS } from './source.js';

export const resetSchema = z.strictObject({
  incident: z
    .number()
    .int()
    .min(0)
    .max(INCIDENT_NUMBERS - 1)
    .nullish()
    .describe('Resets with the same number and difficulty share an incident. The default is the next.'),
  difficulty: difficultySchema.nullish(),
});

export const callSchema = z.strictObject({
  name: z.string().describe("One of the episode's tools."),
  arguments: z.unknown().optional().describe('Its arguments, as an object or as JSON text.'),
});

export const finishSchema = z.strictObject({
  answer: z.string().nullish().describe("The agent's last message. It is read as the answer if none was submitted."),
});

export function checkRequest<S extends z.ZodType>(what: string, schema: S, request: unknown): z.output<S> {
  const parsed = schema.safeParse(request);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new InputError(`${what}: ${problems.join('; ')}`);
}

/** Chat APIs give a call's arguments as JSON text. What cannot be read is left for the toolbox to count and explain. */
export function argumentsOf(given: unknown): unknown {
  let input = given ?? {};
  try {
    if (typeof given === 'string') input = JSON.parse(given.trim() || '{}');
  } catch {
    return given;
  }
  // It could not be passed to another thread.
  return isTooDeep(input) ? `Nested more than ${MOST_LEVELS} deep.` : input;
}
