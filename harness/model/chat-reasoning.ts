// Servers of Chat Completions disagree on reasoning: some need it back with the next request, and some refuse it.
import type { AssistantModelMessage, JSONValue, ModelMessage } from 'ai';

const FIELDS = ['reasoning_content', 'reasoning', 'reasoning_details', 'thinking_blocks'];

/** Sends a turn's reasoning back in the fields that it came in. The package would put it all in `reasoning_content`. */
export function withReasoningAsSent(message: AssistantModelMessage, body: unknown): AssistantModelMessage {
  const sent: Record<string, JSONValue> = Object(body).choices?.[0]?.message ?? {};
  const fields = Object.entries(sent).filter(([name, value]) => FIELDS.includes(name) && value !== null);
  const { content } = message;
  return {
    role: 'assistant',
    content: typeof content === 'string' ? content : content.filter(({ type }) => type !== 'reasoning'),
    providerOptions: { openaiCompatible: Object.fromEntries(fields) },
  };
}

/** Whether a refusal names a field that these messages sent back. */
export function namesReasoningOf(messages: readonly ModelMessage[], refusal: string): boolean {
  const sent = messages.flatMap(({ providerOptions }) => Object.keys(providerOptions?.openaiCompatible ?? {}));
  return sent.some((field) => refusal.includes(field));
}

export function withoutReasoning(messages: readonly ModelMessage[]): ModelMessage[] {
  return messages.map((message) => ({ ...message, providerOptions: undefined }));
}
