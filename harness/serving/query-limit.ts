import { openSync, writeSync } from 'node:fs';
import { readEvents } from '../programs/transcript-file.js';
import { queriesFileOf } from '../tools/shared-limit.js';
import { readToolLog } from '../tools/tool-log.js';
import { Refusal } from './api.js';

/** Counts one query, or refuses it. An agent that is run unchanged cannot know the limit, so a refusal costs it nothing. */
export function queryLimit(most: number, toolLog: string): () => Promise<Refusal | undefined> {
  // Opened before the agent starts, since it could put a link in the file's place.
  const file = openSync(queriesFileOf(toolLog), 'wx');
  let made = 0;
  return async () => {
    const { calls } = readToolLog(await readEvents(toolLog));
    if (made + calls >= most) return new Refusal(429, `over the limit of ${most} queries. Give your answer now`);
    made++;
    writeSync(file, '.');
    return undefined;
  };
}
