import { z } from 'zod';
import { InputError } from '../../contract/errors.js';
import { type Grades, gradesSchema, type Judge } from '../../contract/judgement.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { JUDGE_MODEL } from '../../contract/options/scoring.js';
import type { Supervision } from '../../contract/progress.js';
import { apiKeyOf, endpointOf } from '../model/endpoint.js';
import { rehearse } from '../model/rehearse.js';
import { type Exhibit, INSTRUCTIONS, RUBRIC_SHA256 } from './rubric.js';
import { wholeReplyAs } from './whole-reply.js';

const MAX_TRIES = 3;
export const MAX_EXPLANATION_CHARS = 8000;

export interface JudgeChoice extends OptionsOf<typeof JUDGE_MODEL>, Supervision {}

export interface Grading {
  /** Null if no reply was valid. A grade is never guessed. */
  grades: Grades | null;
  replies: string[];
}

export async function judgeOf(choice: JudgeChoice): Promise<Judge> {
  const endpoint = endpointOf(choice);
  apiKeyOf(endpoint);
  const { temperature = null } = choice;
  if (!z.number().min(0).nullable().safeParse(temperature).success)
    throw new InputError('--temperature must be a number of 0 or more.');
  const sent = await rehearse(endpoint, choice);
  return {
    model: endpoint.model,
    provider: endpoint.provider,
    base_url: endpoint.baseUrl,
    temperature: sent.temperature,
    ...(temperature !== null && temperature !== sent.temperature && { temperature_asked: temperature }),
    ...(choice.reasoningEffort && { reasoning_effort: choice.reasoningEffort }),
    rubric_sha256: RUBRIC_SHA256,
  };
}

export async function grade({ reference, submission }: Exhibit, choice: JudgeChoice): Promise<Grading> {
  const { askModel } = await import('../model/client.js');
  const cut = submission.explanation.length > MAX_EXPLANATION_CHARS ? ' [cut]' : '';
  // As JSON, the agent's text cannot end its own field and pose as the reference.
  const prompt = JSON.stringify({
    reference,
    submission: { ...submission, explanation: submission.explanation.slice(0, MAX_EXPLANATION_CHARS) + cut },
  });
  const replies: string[] = [];
  while (replies.length < MAX_TRIES) {
    const reminder =
      replies.length > 0
        ? '\nYour last reply was not that JSON object. Give all four criteria, and no other text.'
        : '';
    const { text } = await askModel(choice, {
      system: INSTRUCTIONS + reminder,
      prompt,
      temperature: choice.temperature,
      signal: choice.signal,
    });
    replies.push(text);
    try {
      return { grades: wholeReplyAs(text, gradesSchema), replies };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return { grades: null, replies };
}
