import { jsonSchema, type ToolResultPart, type ToolSet } from 'ai';
import type { Task } from '../../contract/task.js';
import { type Agent, actsLive, type Briefing } from '../agents/agent.js';
import { checkUsage } from '../running/limits.js';
import { taskLines } from '../tools/case-tools.js';
import { toolListOf } from '../tools/tool-list.js';
import { readToolLog } from '../tools/tool-log.js';
import { Toolbox } from '../tools/toolbox.js';
import { Conversation } from './conversation.js';
import { evidenceDigest } from './digest.js';
import { apiOf, type Endpoint } from './endpoint.js';
import { openingMessage } from './first-messages.js';
import type { ModelSpec } from './model-spec.js';
import { loadApi } from './sdk-request.js';

/**
 * They have no `execute` and no checks, so that every call reaches the toolbox as it would over MCP.
 * The Responses API takes a tool as strict unless told, and then makes the model fill in every optional filter.
 */
function toolsFor(endpoint: Endpoint, task: Task): ToolSet {
  const strict = ['openai-responses', 'azure'].includes(apiOf(endpoint)) ? false : undefined;
  return Object.fromEntries(
    toolListOf(task).map(({ name, description, inputSchema }) => [
      name,
      { description, inputSchema: jsonSchema(inputSchema), strict },
    ]),
  );
}

export async function modelAgent(spec: ModelSpec): Promise<Agent> {
  // Loading the package is not the model's time.
  await loadApi(spec.endpoint);
  return (briefing) => (spec.scaffold === 'tools' ? useTools(spec, briefing) : readDigest(spec, briefing));
}

async function readDigest(spec: ModelSpec, briefing: Briefing): Promise<string> {
  const { evidence } = briefing;
  const opening = `${taskLines(evidence.task).join('\n')}\n\n${evidenceDigest(evidence)}`;
  return (await new Conversation(spec, briefing, opening).nextReply()).text;
}

/** Every turn either ends the attempt or uses a tool call, so the limit on calls bounds the loop. */
async function useTools(spec: ModelSpec, briefing: Briefing): Promise<string> {
  const { evidence, protocol, trail } = briefing;
  const conversation = new Conversation(spec, briefing, openingMessage(protocol));
  const toolbox = actsLive(briefing) ?? new Toolbox(evidence, protocol.max_tool_calls);
  const tools = toolsFor(spec.endpoint, evidence.task);
  trail.usage.tool_calls = 0;
  for (;;) {
    const { text, toolCalls } = await conversation.nextReply(tools);
    if (toolCalls.length === 0) return text;
    const content: ToolResultPart[] = [];
    for (const { toolCallId, toolName, input } of toolCalls) {
      const event = await toolbox.call(toolName, input);
      trail.transcript.push(event);
      trail.usage.tool_calls = readToolLog(trail.transcript).calls;
      checkUsage(trail.usage, protocol);
      const output = { type: event.is_error ? 'error-text' : 'text', value: event.output } as const;
      content.push({ type: 'tool-result', toolCallId, toolName, output });
    }
    const { submitted } = readToolLog(trail.transcript);
    if (submitted) return submitted;
    conversation.messages.push({ role: 'tool', content });
  }
}
