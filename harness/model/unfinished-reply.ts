import { AttemptFailure } from '../agents/agent.js';
import type { ModelReply } from './sdk-request.js';

/** Why a reply ended before the model was done, if it did: the failure to give if it holds no answer. */
export function whyUnfinished(reply: ModelReply): AttemptFailure | undefined {
  const { finishReason, rawFinishReason: raw = '', text, usage } = reply;
  const body = Object(reply.response.body);
  if (/context_window|model_length/.test(raw)) return new AttemptFailure('limit', "The model's context is full.");
  if (finishReason === 'length') {
    const after = usage.outputTokens ? ` after ${usage.outputTokens} tokens` : '';
    return new AttemptFailure(
      'limit',
      `The server cut the reply short${after}: its context is full, or it reached --max-reply-tokens, which counts reasoning too.`,
    );
  }
  const refusal = body.choices?.[0]?.message?.refusal;
  if (finishReason === 'content-filter' || raw === 'refusal' || refusal) {
    const { category, explanation } = Object(body.stop_details);
    const kind = [refusal ? [] : raw || [], category ?? []].flat().join(', ');
    const words = String(refusal ?? explanation ?? text).slice(0, 600);
    return new AttemptFailure('absent', `The model refused${kind && ` (${kind})`}. ${words}`.trim());
  }
  if (finishReason === 'stop' || finishReason === 'tool-calls' || raw === '') return undefined;
  const said = String(body.candidates?.[0]?.finishMessage ?? '').slice(0, 600);
  const status = /malformed/i.test(raw) || text.trim() ? 'invalid' : 'absent';
  return new AttemptFailure(status, `The reply ended with ${raw} and names no allowed cause. ${said}`.trim());
}
