import { z } from 'zod';
import { type Usage, usageSchema } from '../../contract/answer.js';
import { answerFields } from './read-answer.js';

/** Any other object with `usage` may be a model's raw reply, which tells of one request only. */
const declarationSchema = z.union([
  z.strictObject({ usage: usageSchema }),
  z.object({ cause_id: z.string().nullable(), usage: usageSchema }),
]);
const SEARCHED_CHARS = 1 << 18;

/** What an agent says that it used: in its answer or, since it may never get that far, on the last line that says so. */
export function declaredUsage(output: string): Usage | undefined {
  const answered = usageSchema.safeParse(answerFields(output).usage).data;
  if (answered) return answered;
  const lines = output.slice(-SEARCHED_CHARS).split('\n');
  for (const line of lines.filter((text) => text.includes('"usage"')).reverse()) {
    try {
      return declarationSchema.parse(JSON.parse(line)).usage;
    } catch {
      // A program may print anything.
    }
  }
  return undefined;
}

/** Whether a line does nothing but declare usage. */
export function isUsageLine(line: string): boolean {
  return /^\s*\{\s*"usage"\s*:\s*\{[^{}]*\}\s*\}\s*$/.test(line);
}
