import { InputError } from '../../contract/errors.js';
import { AttemptFailure } from '../agents/agent.js';
import { redactor } from '../running/redact.js';
import type { Endpoint } from './endpoint.js';
import { saysOutOfMoney } from './out-of-money.js';
import { readServerError, statedWaitMs } from './server-error.js';
import type { ServerReply } from './transport.js';

const BAD_KEY = /(invalid|incorrect).{0,12}api.?key|api.?key.{0,12}(invalid|not valid|expired)/i;
/** Gemini states a wait of seconds even for a quota that is spent for the day. */
const DAY_SPENT = /"quotaId":\s*"[^"]*PerDay/;
const BUSY = /rate_limit_exceeded|ServiceQuotaExceeded|Throttling|ModelNotReady/;
const CONTEXT_FULL =
  /context.?(length|size|window|limit)|(prompt|input) is too long|too many (input )?tokens|input token count.{0,30}exceeds|maximum prompt length/i;
const FILTERED = /content_filter|content_policy|ResponsibleAIPolicy|invalid_prompt|flagged/i;
const GARBLED_CALL = /tool_use_failed|output_parse_failed|produced invalid sequence/i;
const LONGEST_REASON_CHARS = 800;

/** The server would not take a request, for no reason that we know. */
export class UnexplainedRefusal extends AttemptFailure {
  constructor(message: string) {
    super('crashed', message);
  }
}

/** Decides whose fault a failed request is: the user's settings', the infrastructure's or the agent's. */
export function explainFailure(
  error: unknown,
  reply: ServerReply | undefined,
  endpoint: Endpoint,
  proxy: string,
): Error {
  const { baseUrl, apiKeyEnv, model } = endpoint;
  const { status = 0, reason = undefined } = reply ? readServerError(reply) : {};
  const said = redactor([apiKeyEnv])(reason || causesOf(error)).slice(0, LONGEST_REASON_CHARS);
  const server = proxy ? `${baseUrl} (through the proxy ${new URL(proxy).host})` : baseUrl;
  const message = status < 400 ? `${server}: ${said}` : `${server} answered ${status}: ${said}`;
  const stop = (remedy: string) => new InputError(`${message}\n${remedy}`);
  if (status === 407 || (!reply && said.includes('Proxy response (407)'))) {
    return stop("Put the proxy's login in its address: http://USER:PASSWORD@HOST:PORT");
  }
  // The connection failed, or the reply was not in the provider's format.
  if (!reply || reason === undefined) return new AttemptFailure('infrastructure', message);

  // A failed reply can hold the model's own words too, which must decide nothing.
  const words = reply.status < 400 ? reason : `${reply.headers.get('x-amzn-errortype')} ${reply.text}`;
  if (GARBLED_CALL.test(words)) return new AttemptFailure('crashed', message);
  if (status === 402 || saysOutOfMoney(words)) {
    return stop('Add credit or raise the cap, and the same command will resume.');
  }
  if (status === 429 && DAY_SPENT.test(words)) {
    return stop("The day's quota is spent. When it is renewed or raised, the same command will resume.");
  }
  if ((status === 400 || status === 403) && FILTERED.test(words)) {
    return new AttemptFailure('absent', `The provider refused. ${message}`);
  }
  if (status === 401 || status === 403 || (status === 400 && BAD_KEY.test(words))) {
    return stop(`Check the key in ${apiKeyEnv}, and that it may use ${model}.`);
  }
  if (status === 404 || status === 405) {
    return stop(`Check the model's id ("${model}"), --provider, and --base-url, which usually ends in /v1.`);
  }
  if (status === 429 || status === 529 || BUSY.test(words)) {
    return new AttemptFailure('infrastructure', message, statedWaitMs(reply) ?? 'unstated');
  }
  if (status === 413 || (status <= 500 && CONTEXT_FULL.test(words))) return new AttemptFailure('limit', message);
  if (status < 400 || status >= 499 || [408, 409, 424].includes(status)) {
    return new AttemptFailure('infrastructure', message, statedWaitMs(reply));
  }
  const hint = words.includes('/v1/responses') ? '\nAdd: --provider openai-responses' : '';
  return new UnexplainedRefusal(message + hint);
}

/** "fetch failed" says nothing without what caused it. */
function causesOf(error: unknown, depth = 0): string {
  if (!(error instanceof Error)) return String(error);
  const inner = error.cause && depth < 3 ? causesOf(error.cause, depth + 1) : '';
  return error.message.includes(inner) ? error.message : `${error.message}: ${inner}`;
}
