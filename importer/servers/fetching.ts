import type { z } from 'zod';
import { InputError } from '../../contract/errors.js';
import type { Query } from '../../contract/incident.js';
import type { InputFile } from '../files/input-file.js';
import type { Server } from './server.js';

/** One query of an incident, being fetched. */
export interface Fetching {
  server: Server;
  query: Query;
  window: { startNs: bigint; endNs: bigint };
  file: InputFile;
  onNotice: ((message: string) => void) | undefined;
}

/** A reply in the shape that the server's API gives. */
export function replyAs<S extends z.ZodType>({ file }: Fetching, schema: S, reply: unknown): z.output<S> {
  const parsed = schema.safeParse(reply);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new InputError(
    `${file.path}: the answer is not what this kind of server gives (${issue?.path.join('.')}: ${issue?.message}).`,
  );
}

export const byText = (a: string, b: string) => (a < b ? -1 : Number(a > b));
