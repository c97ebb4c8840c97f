import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { IncompleteError, InputError } from '../../contract/errors.js';
import { AttemptFailure } from '../agents/agent.js';

const NO_SPACE = /\b(ENOSPC|EDQUOT)\b|no space left on device|disk quota exceeded/i;
const REMEDY = 'Free some space or set TMPDIR to another folder, and the same command will resume.';
const LEAST_FREE_BYTES = 64 * 1024;

/** Why a program that failed had no room to write, if so. Another attempt may have freed some since, so its words count. */
export function lackOfSpace(stderr: string): string | undefined {
  const { bavail, bsize, blocks, files, ffree } = statfsSync(tmpdir());
  const full = (blocks > 0 && bavail * bsize < LEAST_FREE_BYTES) || (files > 0 && ffree === 0);
  if (full) return diskIsFull();
  const said = stderr.split('\n').findLast((line) => NO_SPACE.test(line));
  return said && `The agent had no room to write: ${said.trim()}\n${REMEDY}`;
}

const diskIsFull = () => `The disk of ${tmpdir()} is full. ${REMEDY}`;

/**
 * A program fails only by how it ends. Whatever else is thrown around it is Faultbed's trouble, and stops the run.
 * With `keepGoing` a full disk is a gap, since it may be another attempt that has filled it.
 */
export function asOwnTrouble(error: unknown, keepGoing = false): unknown {
  if (error instanceof AttemptFailure || error instanceof InputError || error instanceof IncompleteError) return error;
  const { message } = error as Error;
  const full = NO_SPACE.test(message);
  if (full && keepGoing) return new AttemptFailure('infrastructure', diskIsFull(), Infinity);
  const text = `Faultbed could not run the agent: ${message}\nMend that, and the same command will resume.`;
  return new IncompleteError(full ? diskIsFull() : text, { cause: error });
}
