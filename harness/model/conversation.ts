import { createRequire } from 'node:module';
import type { AssistantModelMessage, ModelMessage, ToolSet } from 'ai';
import { InputError } from '../../contract/errors.js';
import { AttemptFailure, type Briefing } from '../agents/agent.js';
import { answerFields, matchCause } from '../agents/read-answer.js';
import { checkUsage, overLimit } from '../running/limits.js';
import { Bill } from './bill.js';
import { namesReasoningOf, withoutReasoning, withReasoningAsSent } from './chat-reasoning.js';
import { ReplyTooLong, requestModel } from './client.js';
import { apiOf } from './endpoint.js';
import { UnexplainedRefusal } from './explain-failure.js';
import type { ModelSpec } from './model-spec.js';
import type { ModelReply } from './sdk-request.js';
import { whyUnfinished } from './unfinished-reply.js';

const SDK_VERSION: string = createRequire(import.meta.url)('ai/package.json').version;

/** One attempt's exchange with a model, which keeps the transcript and the bill, and holds both to the limits. */
export class Conversation {
  readonly messages: ModelMessage[] = [];
  private readonly bill: Bill;
  private outputBytes = 0;
  private reasoningRefused = false;

  constructor(
    private readonly spec: ModelSpec,
    private readonly briefing: Briefing,
    opening: string,
  ) {
    this.bill = new Bill(spec.endpoint, spec.prices, briefing);
    this.messages.push({ role: 'user', content: opening });
    briefing.trail.metered = true;
    Object.assign(briefing.trail.versions, { ai: SDK_VERSION, api: apiOf(spec.endpoint) });
    briefing.trail.transcript.push(
      { type: 'message', role: 'system', text: spec.system },
      { type: 'message', role: 'user', text: opening },
    );
  }

  /** Only the request that failed is retried, so the turns before it are never paid for twice. */
  async nextReply(tools?: ToolSet): Promise<ModelReply> {
    const { trail, protocol, evidence, patiently } = this.briefing;
    const reply = await patiently(() => this.request(tools));
    const { text, reasoningText = '', toolCalls } = reply;
    const bytes = Buffer.byteLength(text + reasoningText + JSON.stringify(toolCalls.map(({ input }) => input)));
    if (!this.bill.charge(reply)) this.bill.guess(this.requestBytes(tools), bytes, 'the server reported no usage');
    trail.versions.model = reply.response.modelId;
    this.outputBytes += bytes;
    if (this.outputBytes > protocol.max_output_bytes) throw overLimit('bytes of output', protocol.max_output_bytes);

    const time = new Date().toISOString();
    const unfinished = whyUnfinished(reply);
    if (reasoningText) trail.transcript.push({ type: 'note', time, text: reasoningText });
    if (text) trail.transcript.push({ type: 'message', time, role: 'assistant', text });
    if (unfinished?.status === 'limit') trail.transcript.push({ type: 'note', time, text: unfinished.message });
    checkUsage(trail.usage, protocol);
    if (
      unfinished &&
      toolCalls.length === 0 &&
      !matchCause(answerFields(text).cause_id, evidence.task.allowed_causes)
    ) {
      trail.output = text;
      throw unfinished;
    }
    // The SDK adds replies of its own to malformed calls. The toolbox answers those too, so they are left out.
    const turns = reply.response.messages.filter((turn): turn is AssistantModelMessage => turn.role === 'assistant');
    const chat = apiOf(this.spec.endpoint) === 'chat-completions';
    this.messages.push(...turns.map((turn) => (chat ? withReasoningAsSent(turn, reply.response.body) : turn)));
    return reply;
  }

  private async request(tools: ToolSet | undefined): Promise<ModelReply> {
    const { endpoint, system, temperature, reasoningEffort, maxReplyTokens: maxOutputTokens } = this.spec;
    const { protocol, signal: abortSignal } = this.briefing;
    const messages = this.reasoningRefused ? withoutReasoning(this.messages) : this.messages;
    const request = { system, messages, tools, temperature, reasoningEffort, maxOutputTokens, abortSignal };
    try {
      return await requestModel(endpoint, request, protocol.max_output_bytes, (lost) =>
        this.bill.charge(lost, 'other_usage'),
      );
    } catch (error) {
      if (error instanceof ReplyTooLong || (abortSignal.aborted && abortSignal.reason instanceof AttemptFailure)) {
        this.bill.guess(this.requestBytes(tools), 0, 'a request was cut off before the server reported its usage');
      }
      if (!(error instanceof UnexplainedRefusal)) throw error;
      if (!namesReasoningOf(messages, error.message)) throw this.notTheModels(error);
      this.reasoningRefused = true;
      return this.request(tools);
    }
  }

  /** We wrote the request, so its refusal is no zero for the model. If it is the first, the settings are at fault. */
  private notTheModels({ message }: UnexplainedRefusal): Error {
    if (this.messages.length > 1 || this.spec.keepGoing) return new AttemptFailure('infrastructure', message, Infinity);
    return new InputError(`${message}\nMend that and run it again, or add --keep-going to leave such cases as gaps.`);
  }

  private requestBytes(tools: ToolSet | undefined): number {
    return Buffer.byteLength(JSON.stringify([this.spec.system, tools, this.messages]));
  }
}
