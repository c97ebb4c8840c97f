import { createRequire } from 'node:module';
import type { LanguageModelUsage, ModelMessage, ToolSet } from 'ai';
import type { Briefing } from '../agents/agent.js';
import { checkUsage, overLimit } from '../running/limits.js';
import { type ModelReply, requestModel } from './client.js';
import type { ModelSpec } from './model-spec.js';

const SDK_VERSION: string = createRequire(import.meta.url)('ai/package.json').version;
/** Anthropic requires a limit on a reply. */
const ANTHROPIC_REPLY_TOKENS = 8192;
/** Anthropic charges this multiple of the input price for what it adds to its cache. */
const CACHE_WRITE_FACTOR = 1.25;

/** One attempt's exchange with a model, which keeps the transcript and the bill, and holds both to the limits. */
export class Conversation {
  readonly messages: ModelMessage[] = [];
  private outputBytes = 0;

  constructor(
    private readonly spec: ModelSpec,
    private readonly briefing: Briefing,
    opening: string,
  ) {
    this.messages.push({ role: 'user', content: opening });
    briefing.trail.metered = true;
    briefing.trail.versions.ai = SDK_VERSION;
    briefing.trail.transcript.push(
      { type: 'message', role: 'system', text: spec.system },
      { type: 'message', role: 'user', text: opening },
    );
  }

  /** Only the request that failed is retried, so the turns before it are never paid for twice. */
  async nextReply(tools?: ToolSet): Promise<ModelReply> {
    const { endpoint, system, temperature, maxReplyTokens } = this.spec;
    const { trail, protocol, signal, patiently } = this.briefing;
    const reply = await patiently(() =>
      requestModel(endpoint, {
        system,
        messages: this.messages,
        tools,
        temperature,
        maxOutputTokens: maxReplyTokens ?? (endpoint.provider === 'anthropic' ? ANTHROPIC_REPLY_TOKENS : undefined),
        // Each turn of a tool loop sends all the turns before it again.
        providerOptions: tools && { anthropic: { cacheControl: { type: 'ephemeral' } } },
        abortSignal: signal,
      }),
    );
    this.charge(reply.usage);
    this.briefing.reportSpending();
    trail.versions.model = reply.response.modelId;
    this.outputBytes += Buffer.byteLength(reply.text + JSON.stringify(reply.toolCalls.map(({ input }) => input)));
    if (this.outputBytes > protocol.max_output_bytes) throw overLimit('bytes of output', protocol.max_output_bytes);

    const time = new Date().toISOString();
    if (reply.reasoningText) trail.transcript.push({ type: 'note', time, text: reply.reasoningText });
    if (reply.text) trail.transcript.push({ type: 'message', time, role: 'assistant', text: reply.text });
    if (reply.finishReason === 'length')
      trail.transcript.push({ type: 'note', time, text: 'The server cut this reply short.' });
    checkUsage(trail.usage, protocol);
    // The SDK adds replies of its own to malformed calls. The toolbox answers those too, so they are left out.
    this.messages.push(...reply.response.messages.filter(({ role }) => role === 'assistant'));
    return reply;
  }

  private charge({ inputTokens, outputTokens = 0, inputTokenDetails }: LanguageModelUsage): void {
    const { usage } = this.briefing.trail;
    // A server that reports no usage leaves it unknown, not zero.
    if (inputTokens === undefined) return;
    usage.input_tokens = (usage.input_tokens ?? 0) + inputTokens;
    usage.output_tokens = (usage.output_tokens ?? 0) + outputTokens;
    if (!this.spec.prices) return;
    const { input, output, cached } = this.spec.prices;
    const { cacheReadTokens: read = 0, cacheWriteTokens: written = 0 } = inputTokenDetails;
    const inputUsd = (inputTokens - read - written + written * CACHE_WRITE_FACTOR) * input + read * cached;
    usage.cost_usd = (usage.cost_usd ?? 0) + (inputUsd + outputTokens * output) / 1e6;
  }
}
