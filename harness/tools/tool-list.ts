import { z } from 'zod';
import { answerSchema } from '../../contract/answer.js';
import type { Task } from '../../contract/task.js';
import { actionList } from '../live/live-task.js';
import { LIVE_TOOLS } from '../live/live-tools.js';
import { reportSchema } from '../prose/prose-task.js';
import { describeCase, getTopology, listChanges } from './case-tools.js';
import { groupLogs, searchLogs } from './log-tools.js';
import { listMetrics, queryMetrics } from './metric-tools.js';
import { getObject, listEvents, listObjects } from './object-tools.js';
import { listSeries, querySeries } from './series-tools.js';
import type { Tool } from './tool.js';
import { attributeFilter, findTraces, getTrace, groupSpans } from './trace-tools.js';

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

export const PLATFORM_READERS: readonly Tool[] = [
  ...READERS.map((tool) =>
    tool === findTraces || tool === groupSpans ? { ...tool, input: tool.input.extend(attributeFilter) } : tool,
  ),
  listSeries,
  querySeries,
  listObjects,
  getObject,
  listEvents,
];

/** Only a case on a platform has an alert, and the further files and tools. */
export const readersOf = ({ alert }: Pick<Task, 'alert'>) => (alert ? PLATFORM_READERS : READERS);

export const SUBMIT = {
  name: 'submit',
  description: 'Gives your final answer. It does not say whether the answer is right.',
  input: answerSchema.omit({ usage: true }),
};

export const SUBMIT_REPORT = { ...SUBMIT, input: reportSchema };

/** Leaves out what costs tokens on every request, or what some servers refuse. The arguments are still checked. */
function portable({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  delete jsonSchema.propertyNames;
  if (jsonSchema.format) delete jsonSchema.pattern;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.oneOf) jsonSchema.anyOf = jsonSchema.oneOf;
  delete jsonSchema.oneOf;
}

function listed(readers: readonly Pick<Tool, 'name' | 'description' | 'input'>[]) {
  return readers.map(({ name, description, input }) => {
    const { $schema, ...schema } = z.toJSONSchema(input, { io: 'input', override: portable });
    return { name, description, inputSchema: schema as { type: 'object' } };
  });
}

export const TOOL_LIST = listed([...READERS, SUBMIT]);
const PLATFORM_TOOL_LIST = listed([...PLATFORM_READERS, SUBMIT]);
const DESCRIBE_ALERT = { ...describeCase, description: 'The task, the time window and the objectives.' };

/** A case's tools, as a model or an MCP client is shown them. */
export function toolListOf(task: Pick<Task, 'alert' | 'prose' | 'live'>) {
  const { alert, prose, live } = task;
  if (!prose && !live) return alert ? PLATFORM_TOOL_LIST : TOOL_LIST;
  const readers = prose ? [DESCRIBE_ALERT, ...readersOf(task).slice(1)] : readersOf(task);
  const submit = prose ? SUBMIT_REPORT : SUBMIT;
  if (!live?.once) return listed([...readers, ...(live ? LIVE_TOOLS : []), submit]);
  return listed([...readers, { ...submit, input: submit.input.extend({ actions: actionList.optional() }) }]);
}
