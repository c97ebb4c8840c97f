import { z } from 'zod';
import { type Answer, answerSchema } from '../../contract/answer.js';
import { AttemptFailure } from './agent.js';

/** The allowed cause that `text` names, forgiving letter case, spaces and quotes, and nothing else. */
export function matchCause(text: string, allowed: readonly string[]): string | undefined {
  if (allowed.includes(text)) return text;
  const fold = (id: string) => id.toLowerCase().replace(/[\s"'`‘’“”]/g, '');
  const wanted = fold(text);
  const matches = allowed.filter((id) => fold(id) === wanted);
  return matches.length === 1 ? matches[0] : undefined;
}

/** The part of an agent's output that is its answer: a closing code fence, a closing JSON object or the last line. */
function answerText(output: string): string {
  const lines = output.trim().split(/\r?\n|\r/);
  const last = lines.at(-1)?.trim() ?? '';
  if (last === '```') {
    const opening = lines.slice(0, -1).findLastIndex((line) => line.trimStart().startsWith('```'));
    if (opening >= 0) return lines.slice(opening + 1, -1).join('\n');
  }
  if (last === '}') {
    const opening = lines.findLastIndex((line) => line.startsWith('{'));
    if (opening >= 0) return lines.slice(opening).join('\n');
  }
  return /^`{1,3}(?:json\s*|text\s+)?([^`]+)`{1,3}$/.exec(last)?.[1] ?? last;
}

const fieldsSchema = z.looseObject({ cause_id: z.string() });

/** The fields of the answer that ends `output`, unchecked. Text that is not such an object is a bare id. */
export function answerFields(output: string): z.infer<typeof fieldsSchema> {
  const text = answerText(output).trim();
  try {
    return fieldsSchema.parse(JSON.parse(text));
  } catch {
    return { cause_id: text };
  }
}

/** Reads an answer, or fails as absent or invalid. A malformed optional field costs only that field. */
export function readAnswer(output: string, allowed: readonly string[]): { answer: Answer; dropped: string[] } {
  if (output.trim() === '') throw new AttemptFailure('absent', 'No answer was given.');
  const fields = answerFields(output);
  const cause_id = matchCause(fields.cause_id, allowed);
  if (!cause_id) {
    throw new AttemptFailure('invalid', `${JSON.stringify(fields.cause_id.slice(0, 200))} is not one allowed cause.`);
  }
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  const issues = answerSchema.safeParse(Object.fromEntries(given)).error?.issues ?? [];
  const dropped = [...new Set(issues.map(({ path }) => String(path[0])))];
  const answer = answerSchema.parse(Object.fromEntries(given.filter(([name]) => !dropped.includes(name))));
  if (answer.ranked) {
    answer.ranked = [...new Set([cause_id, ...answer.ranked.flatMap((id) => matchCause(id, allowed) ?? [])])];
  }
  return { answer: { ...answer, cause_id }, dropped };
}

/** The actions that come with an answer or a report, unchecked. They count even if the rest is invalid. */
export function actionsIn(output: string): unknown {
  for (const text of [
    output,
    answerText(output),
    ...output
      .split('\n')
      .filter((line) => line.includes('"actions"'))
      .reverse(),
  ]) {
    try {
      const { actions } = JSON.parse(text);
      if (actions) return actions;
    } catch {
      // It is not this part of the output.
    }
  }
  return undefined;
}
