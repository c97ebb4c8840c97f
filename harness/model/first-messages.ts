import type { Benchmark, Protocol } from '../../contract/benchmark.js';
import { PROSE_PROMPT, PROSE_SCAFFOLDS } from '../../contract/prompts.js';
import { livePrompt } from '../live/live-task.js';
import type { ModelSpec } from './model-spec.js';

export function systemMessage(
  prompt: Benchmark['prompt'],
  protocol: Protocol,
  scaffold: ModelSpec['scaffold'],
): string {
  const { prose, live, act_once = false } = protocol;
  return [
    prose ? PROSE_PROMPT : prompt.task,
    prose ? PROSE_SCAFFOLDS[scaffold] : prompt[`${scaffold}_scaffold`],
    ...(live ? [livePrompt(act_once)] : []),
  ].join('\n\n');
}

/** The first user message of the tool loop. */
export const openingMessage = ({ live, max_tool_calls }: Protocol) =>
  `${live ? 'Handle this incident' : 'Diagnose this case'}. You may make ${max_tool_calls} tool calls before you submit.`;
