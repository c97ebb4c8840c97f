import type { z } from 'zod';
import { parseJson } from '../../contract/json-files.js';

/** The whole reply must be the object: picking JSON out of prose could pick up one that the agent wrote for itself. */
export function wholeReplyAs<Schema extends z.ZodType>(reply: string, schema: Schema): z.output<Schema> {
  const bare = reply.replace(/^\s*<think>[\s\S]*?<\/think>/, '').trim();
  return parseJson(/^```\w*\s([\s\S]*)```$/.exec(bare)?.[1] ?? bare, schema, 'the reply');
}
