import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import { PROSE_PROMPT } from '../../contract/prompts.js';
import type { Task } from '../../contract/task.js';
import { AttemptFailure } from '../agents/agent.js';
import { isUsageLine } from '../agents/declared-usage.js';

/** Of a longer output, the end is the report. */
const MAX_REPORT_CHARS = 20_000;

export const reportSchema = z.object({ report: z.string().min(1).describe('What you found, in your own words.') });

/** The task as an agent has it in a prose run: the alert, and nothing of the catalog. */
export function proseTask(task: Task): Task {
  const { alert, reported_at } = task;
  const page = alert
    ? `This alert fired at ${alert.time}: ${alert.text}`
    : `At ${reported_at}, you were asked to look at it.`;
  return {
    ...task,
    prompt: `You are on call for a system of services. ${page} ${PROSE_PROMPT}`,
    prose: true,
    allowed_causes: [],
    faults: [],
    answer_schema: { type: 'string' },
  };
}

/** The report in an agent's output: all that it printed, or what it gave to `submit`. */
export function reportIn(output: string): string {
  const lines = stripVTControlCharacters(output).split('\n');
  const said = lines.filter((line) => !isUsageLine(line)).join('\n');
  const report = (submittedIn(said) ?? said).trim().slice(-MAX_REPORT_CHARS);
  if (report === '') throw new AttemptFailure('absent', 'No report was given.');
  return report;
}

function submittedIn(text: string): string | undefined {
  try {
    return reportSchema.parse(JSON.parse(text)).report;
  } catch {
    return undefined;
  }
}
