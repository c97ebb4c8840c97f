import type { Benchmark, Protocol } from '../../contract/benchmark.js';

/** The system message and the first user message of the tool loop. */
export function firstMessages(prompt: Benchmark['prompt'], protocol: Protocol): { system: string; prompt: string } {
  return {
    system: `${prompt.task}\n\n${prompt.tools_scaffold}`,
    prompt: `Diagnose this case. You may make ${protocol.max_tool_calls} tool calls before you submit.`,
  };
}
