import type { Usage } from '../../contract/answer.js';
import type { Protocol } from '../../contract/benchmark.js';
import { AttemptFailure } from '../agents/agent.js';

export function tokensOf(usage: Usage = {}): number {
  return (usage.input_tokens ?? 0) + (usage.output_tokens ?? 0);
}

/** A field that neither has stays unknown. */
export function sumOfUsage(a: Usage = {}, b: Usage = {}): Usage {
  const sum = { ...a };
  for (const field of Object.keys(b) as (keyof Usage)[]) {
    if (b[field] !== undefined) sum[field] = (sum[field] ?? 0) + b[field];
  }
  return sum;
}

export function overLimit(what: string, limit: number): AttemptFailure {
  return new AttemptFailure('limit', `Over the limit of ${limit} ${what}.`);
}

export function checkUsage(usage: Usage, { max_tool_calls, max_tokens, max_cost_usd }: Protocol): void {
  if ((usage.tool_calls ?? 0) > max_tool_calls) throw overLimit('tool calls', max_tool_calls);
  if (tokensOf(usage) > max_tokens) throw overLimit('tokens', max_tokens);
  if (max_cost_usd !== null && (usage.cost_usd ?? 0) > max_cost_usd) throw overLimit('USD', max_cost_usd);
}
