import { APICallError } from 'ai';
import { InputError } from '../../contract/errors.js';
import { AttemptFailure } from '../agents/agent.js';
import { redactor } from '../running/redact.js';
import type { Endpoint } from './endpoint.js';

const OUT_OF_CREDIT = /insufficient_quota|credit balance/i;
const BAD_KEY = /(invalid|incorrect).{0,12}api.?key|api.?key.{0,12}(invalid|not valid)/i;
const CONTEXT_FULL = /context.?(length|size|window|limit)|prompt is too long|too many tokens/i;

/** Decides whose fault a failed request is: the user's settings', the infrastructure's or the agent's. */
export function explainFailure(error: unknown, { baseUrl, apiKeyEnv, model }: Endpoint): Error {
  const redact = redactor([apiKeyEnv]);
  const said = redact(error instanceof Error ? error.message : String(error)).slice(0, 600);
  const { statusCode: code, responseBody = '', responseHeaders = {} } = APICallError.isInstance(error) ? error : {};
  // With no error status, the connection failed or the reply was not in the provider's format.
  if (code === undefined || code < 400) return new AttemptFailure('infrastructure', `${baseUrl}: ${said}`);

  const message = `${baseUrl} answered ${code}: ${said}`;
  if (code === 402 || OUT_OF_CREDIT.test(responseBody)) {
    return new InputError(`${message}\nAdd credit, and the same command will resume.`);
  }
  if (code === 401 || code === 403 || (code === 400 && BAD_KEY.test(responseBody))) {
    return new InputError(`${message}\nCheck the key in ${apiKeyEnv}.`);
  }
  if (code === 404 || code === 405) {
    return new InputError(`${message}\nCheck the model's id ("${model}") and --base-url, which usually ends in /v1.`);
  }
  if (code === 408 || code === 429 || code >= 500) {
    return new AttemptFailure('infrastructure', message, retryAfterMs(responseHeaders['retry-after']));
  }
  return new AttemptFailure(code === 413 || CONTEXT_FULL.test(responseBody) ? 'limit' : 'crashed', message);
}

/** The header holds seconds or a date. */
function retryAfterMs(header = ''): number {
  return (Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000) || 0;
}
