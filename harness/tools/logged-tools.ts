import { appendFileSync, existsSync } from 'node:fs';
import { transcriptEventSchema } from '../../contract/attempt.js';
import type { Evidence } from '../../contract/evidence.js';
import { readJsonLines } from '../../contract/json-files.js';
import { queriesMade } from './shared-limit.js';
import { readToolLog } from './tool-log.js';
import { Toolbox, type ToolEvent } from './toolbox.js';

/** The tools, with each call added to a log. The calls already there count, so reconnecting wins no more of them. */
export function loggedTools(evidence: Evidence, maxCalls?: number, log?: string) {
  const earlier = log && existsSync(log) ? readJsonLines(log, transcriptEventSchema) : [];
  const toolbox = new Toolbox(evidence, maxCalls, readToolLog(earlier).calls);
  let queries = 0;
  return (name: string, input: unknown): ToolEvent => {
    const made = log ? queriesMade(log) : 0;
    toolbox.calls += made - queries;
    queries = made;
    const event = toolbox.call(name, input);
    if (log) appendFileSync(log, `${JSON.stringify(event)}\n`);
    return event;
  };
}
