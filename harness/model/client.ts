import { protocolSchema } from '../../contract/benchmark.js';
import { proxyFor } from '../../contract/proxy.js';
import { AttemptFailure } from '../agents/agent.js';
import { overLimit } from '../running/limits.js';
import { retryInfrastructure } from '../running/retry.js';
import { apiKeyOf, type Endpoint, endpointOf, type ModelChoice } from './endpoint.js';
import { explainFailure } from './explain-failure.js';
import { type ModelReply, type ModelRequest, sdkRequest } from './sdk-request.js';
import { Transport } from './transport.js';

const BROKEN_OFF = ['error', 'abort', 'insufficient_system_resource'];
/** On the wire, text is escaped, and comes with signatures and with the request's own tools. */
const wireBytesFor = (outputBytes: number) => 2 * outputBytes + (1 << 20);

/** The reply was dropped as it came in, so its usage is unknown. */
export class ReplyTooLong extends AttemptFailure {}

/** One request, with no retry. It fails with an `AttemptFailure`, or an `InputError` if no request can succeed. */
export async function requestModel(
  endpoint: Endpoint,
  request: ModelRequest,
  maxOutputBytes: number,
  onBrokenOff?: (reply: ModelReply) => void,
): Promise<ModelReply> {
  const proxy = proxyFor(endpoint.baseUrl);
  const transport = new Transport(proxy, wireBytesFor(maxOutputBytes));
  const apiKey = apiKeyOf(endpoint) ?? '';
  let reply: ModelReply;
  try {
    reply = await sdkRequest(endpoint, request, { apiKey, fetch: transport.fetch });
  } catch (error) {
    request.abortSignal?.throwIfAborted();
    if (transport.overflowed) throw new ReplyTooLong('limit', overLimit('bytes of output', maxOutputBytes).message);
    throw explainFailure(error, transport.last, endpoint, proxy);
  }
  // A gateway that loses its provider in the middle of a reply still answers 200.
  if (!BROKEN_OFF.includes(reply.rawFinishReason ?? '')) return reply;
  onBrokenOff?.(reply);
  const error = new Error(`the reply broke off (${reply.rawFinishReason}).`);
  throw explainFailure(error, transport.last, endpoint, proxy);
}

export interface Question extends Pick<ModelRequest, 'system' | 'temperature' | 'maxOutputTokens'> {
  prompt: string;
  signal?: AbortSignal | undefined;
}

const QUESTION_RETRIES = 4;
const QUESTION_TIMEOUT_MS = 600_000;

/** Asks one question outside any run, retrying infrastructure failures. */
export function askModel(choice: ModelChoice, { prompt, signal, ...settings }: Question): Promise<ModelReply> {
  const endpoint = endpointOf(choice);
  const ask = () => {
    const abortSignal = AbortSignal.any([AbortSignal.timeout(QUESTION_TIMEOUT_MS), ...(signal ? [signal] : [])]);
    const messages = [{ role: 'user' as const, content: prompt }];
    const request = { ...settings, reasoningEffort: choice.reasoningEffort, messages, abortSignal };
    return requestModel(endpoint, request, protocolSchema.parse({}).max_output_bytes);
  };
  return retryInfrastructure(ask, { retries: QUESTION_RETRIES, signal });
}
