import { NO_FAULT, splitCause, type Task } from '../../../contract/task.js';
import { matchCause } from '../../../harness/agents/read-answer.js';
import { adjust } from '../route.js';

/** By case. The address has it too, but Back would bring an address from before it was typed. */
const typed = new Map<string, string>();

export function guessOf({ case_id }: Task, params: URLSearchParams): string {
  return typed.get(case_id) ?? params.get('guess') ?? '';
}

export function setGuess({ case_id }: Task, guess: string): void {
  typed.set(case_id, guess);
  adjust({ guess });
}

const componentOf = ({ faults }: Task, cause: string) => splitCause(cause, faults).component;

/** The cause that a guess names, as the harness would read it, or else its component. */
export function readGuess(task: Task, guess: string): string | undefined {
  const components = new Set(task.allowed_causes.flatMap((cause) => componentOf(task, cause) ?? []));
  const noFault = matchCause(guess, ['No fault']) && task.allowed_causes.includes(NO_FAULT) ? NO_FAULT : undefined;
  return matchCause(guess, task.allowed_causes) ?? noFault ?? matchCause(guess, [...components]);
}

export function markGuess(task: Task, cause: string, accepted: string[]): 'right' | 'right component' | 'wrong' {
  if (accepted.includes(cause)) return 'right';
  return accepted.some((one) => componentOf(task, one) === componentOf(task, cause)) ? 'right component' : 'wrong';
}
