// A program's end of the mailbox.
import { randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../contract/errors.js';
import { type Evidence, type EvidenceFile, lazyEvidence } from '../../contract/evidence.js';
import { readBytes } from '../../contract/json-files.js';

/** Both lie beside the case's folder. */
export const CALLS_FILE = 'calls.jsonl';
export const REPLIES_FILE = 'replies.jsonl';
export const POLL_MS = 5;

/** A live agent has these from the start. Any other file costs a call. */
export const FREE_FILES: EvidenceFile[] = ['task.json', 'topology.json'];

export interface Reply {
  id: string | number | null;
  output: string;
  is_error: boolean;
}

/** Makes a call, and blocks until its reply has come. The attempt's time limit bounds the wait. */
export function post(caseDir: string, call: { name: string; input: unknown } | { file: EvidenceFile }): Reply {
  const id = randomUUID();
  const replies = openSync(join(caseDir, '..', REPLIES_FILE), 'r');
  try {
    const from = fstatSync(replies).size;
    appendFileSync(join(caseDir, '..', CALLS_FILE), `${JSON.stringify({ id, ...call })}\n`);
    for (const sleeper = new Int32Array(new SharedArrayBuffer(4)); ; Atomics.wait(sleeper, 0, 0, POLL_MS)) {
      const since = Buffer.alloc(fstatSync(replies).size - from);
      readSync(replies, since, 0, since.length, from);
      const start = since.indexOf(`{"id":"${id}"`);
      const end = start < 0 ? -1 : since.indexOf('\n', start);
      if (end >= 0) return JSON.parse(since.toString('utf8', start, end));
    }
  } finally {
    closeSync(replies);
  }
}

/** Evidence whose files are each fetched when first used, as they are at that moment. */
export function postedEvidence(caseDir: string): Evidence {
  return lazyEvidence((file) => {
    if (FREE_FILES.includes(file)) return readBytes(join(caseDir, file));
    const { output, is_error } = post(caseDir, { file });
    if (is_error) throw new InputError(output);
    return Buffer.from(output);
  }, caseDir);
}
