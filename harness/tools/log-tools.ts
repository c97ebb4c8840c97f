import { z } from 'zod';
import type { Evidence } from '../../contract/evidence.js';
import { groupBy } from '../../contract/group-by.js';
import { logPattern } from '../../contract/log-pattern.js';
import type { LogLine } from '../../contract/telemetry.js';
import { inScope, matcher, pattern, scope } from './filters.js';
import { defineTool, fieldsText, offset } from './tool.js';

const LEVELS = ['debug', 'info', 'warn', 'error'] as const;

const logQuery = z.strictObject({
  ...scope,
  level: z.enum(LEVELS).optional().describe('Only this level and above.'),
  pattern: pattern.describe('A regular expression (RE2, any case) that the message must contain.'),
  trace_id: z.string().optional().describe('Only lines about this request.'),
  offset,
});

function findLines(evidence: Evidence, query: z.output<typeof logQuery>): LogLine[] {
  const matches = matcher(query.pattern);
  const levels: readonly string[] | undefined = query.level && LEVELS.slice(LEVELS.indexOf(query.level));
  return inScope(evidence, evidence.logs, query, ({ time }) => time).filter(
    ({ level, trace_id, message }) =>
      (levels?.includes(level) ?? true) && trace_id === (query.trace_id ?? trace_id) && matches(message),
  );
}

export const searchLogs = defineTool({
  name: 'search_logs',
  description: 'Log lines, in order of time.',
  input: logQuery,
  read: (evidence, query) => ({
    heading: 'time component instance level: message',
    lines: findLines(evidence, query).map(
      ({ time, component, instance, level, message, peer, trace_id, attributes }) =>
        `${time} ${component} ${instance} ${level}: ${message}${fieldsText({ peer, trace_id, ...attributes })}`,
    ),
  }),
});

export const groupLogs = defineTool({
  name: 'group_logs',
  description: 'Counts of log lines that differ only in numbers and ids, most frequent first.',
  input: logQuery,
  read(evidence, query) {
    const keyOf = ({ component, level, message, peer }: LogLine) =>
      `${component} ${level} ${peer} ${logPattern(message)}`;
    const groups = [...groupBy(findLines(evidence, query), keyOf).values()].sort((a, b) => b.length - a.length);
    return {
      heading: 'count, first time, last time, component, level: the first message',
      lines: groups.map((lines) => {
        const [{ time, component, level, message, peer }] = lines;
        return `${lines.length} ${time} ${lines.at(-1)?.time} ${component} ${level}: ${message}${fieldsText({ peer })}`;
      }),
    };
  },
});
