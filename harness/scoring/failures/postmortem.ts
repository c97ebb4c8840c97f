import { type Attempt, readAttempt } from '../../../contract/attempt.js';
import { InputError } from '../../../contract/errors.js';
import type { Result } from '../../../contract/run.js';
import type { MarkedAttempt, MarkedCase, MarkedRun } from '../marks.js';
import { blameOf } from './blame.js';
import type { Blame } from './kinds.js';
import { type LinkSight, sightsOf } from './sight.js';
import { toldCase } from './told-case.js';

/** One attempt held against its case's story. It is as secret as the label. */
export interface Postmortem extends Pick<Result, 'case_id' | 'repeat'> {
  answer: string | null;
  /** Null for a right answer. */
  blamed: Blame | null;
  /** From the cause to the site. There are none where there is no fault. */
  links: LinkSight[];
}

/** A score needs only the results, so a transcript that is damaged leaves what was seen unknown. */
function storedAttempt(runDir: string, { case_id, repeat }: Result): Attempt | undefined {
  try {
    return readAttempt(runDir, case_id, repeat);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

const known = new WeakMap<MarkedAttempt, Postmortem>();

/** There is none for a case with no story. */
export function postmortemOf({ run, testbed }: MarkedRun, marked: MarkedCase, attempt: MarkedAttempt) {
  const told = toldCase(testbed, marked.label);
  if (!told) return undefined;
  const { result, right } = attempt;
  const postmortem: Postmortem = known.get(attempt) ?? {
    case_id: result.case_id,
    repeat: result.repeat,
    answer: result.status === 'answered' ? result.cause_id : null,
    blamed: right ? null : blameOf(result, marked, told.story, told.changes),
    links: told.story.chain.length > 0 ? sightsOf(storedAttempt(run.dir, result), run.record, told) : [],
  };
  known.set(attempt, postmortem);
  return postmortem;
}

/** Those of a case's wrong attempts. */
export function failuresIn(run: MarkedRun, marked: MarkedCase): Postmortem[] {
  return marked.attempts.flatMap((attempt) => (attempt.right ? [] : (postmortemOf(run, marked, attempt) ?? [])));
}
