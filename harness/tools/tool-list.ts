import { z } from 'zod';
import { answerSchema } from '../../contract/answer.js';
import { describeCase, getTopology, listChanges } from './case-tools.js';
import { groupLogs, searchLogs } from './log-tools.js';
import { listMetrics, queryMetrics } from './metric-tools.js';
import type { Tool } from './tool.js';
import { findTraces, getTrace, groupSpans } from './trace-tools.js';

export const READERS: readonly Tool[] = [
  describeCase,
  getTopology,
  listMetrics,
  queryMetrics,
  searchLogs,
  groupLogs,
  findTraces,
  groupSpans,
  getTrace,
  listChanges,
];

export const SUBMIT = {
  name: 'submit',
  description: 'Gives your final answer. It does not say whether the answer is right.',
  input: answerSchema.omit({ usage: true }),
};

/** Leaves out what costs tokens on every request, or what some servers refuse. The arguments are still checked. */
function portable({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.format) delete jsonSchema.pattern;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.oneOf) jsonSchema.anyOf = jsonSchema.oneOf;
  delete jsonSchema.oneOf;
}

/** The tools as a model or an MCP client is shown them. */
export const TOOL_LIST = [...READERS, SUBMIT].map(({ name, description, input }) => {
  const { $schema, ...schema } = z.toJSONSchema(input, { io: 'input', override: portable });
  return { name, description, inputSchema: schema as { type: 'object' } };
});
