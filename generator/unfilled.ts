import { join } from 'node:path';
import type { Rejection } from '../contract/case-record.js';
import { IncompleteError } from '../contract/errors.js';
import type { Slot } from '../contract/generation.js';
import { writeJsonLines } from '../contract/json-files.js';
import { MAX_ATTEMPTS, type Spec } from '../contract/spec.js';

const EXAMPLES = 5;

/** A slot for which every scenario was rejected. */
export interface Unfilled {
  slot: Slot;
  rejections: Rejection[];
}

/** Its message is what was found, and then how `generate` can go on. */
export class UnfilledError extends IncompleteError {
  constructor(
    readonly found: string,
    advice: string[],
  ) {
    super([found, ...advice].join('\n'));
  }
}

/** Keeps every rejection's reason, and gives the error that says how to go on. */
export function reportUnfilled(out: string, spec: Spec, unfilled: Unfilled[], all: Rejection[]): UnfilledError {
  const path = join(out, 'hidden', 'rejected.jsonl');
  writeJsonLines(path, all);
  const examples = unfilled.slice(0, EXAMPLES).map(({ slot, rejections }) => {
    const last = rejections.at(-1);
    return `  ${slot.fault ?? 'no fault'}, ${slot.difficulty}: ${last ? `the last failed ${last.reason}. ${last.detail}` : 'no generated system had a target for it.'}`;
  });
  const more = Math.min(MAX_ATTEMPTS, 3 * spec.max_attempts);
  const made = spec.cases - unfilled.length;
  return new UnfilledError(
    [
      `${unfilled.length} of ${spec.cases} cases had no scenario pass its checks in ${spec.max_attempts} attempts:`,
      ...examples,
    ].join('\n'),
    [
      `All reasons are in ${path}. To go on:`,
      ...(more > spec.max_attempts ? [`  Draw more: the same command with --max-attempts ${more}.`] : []),
      ...(made > 0 ? [`  Finish with the ${made} that passed: the same command with --allow-missing.`] : []),
      '  Or mend what "faultbed faults check" and "faultbed systems check" show, and use a new --out.',
    ],
  );
}
