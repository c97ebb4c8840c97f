import type { Answer } from '../../contract/answer.js';
import type { Evidence } from '../../contract/evidence.js';
import type { Agent } from './agent.js';

type Reply = Answer | string | undefined;

/** An agent that runs inside the harness. A string is read as a program's output would be. */
export type Diagnose = (evidence: Evidence, attempt: { repeat: number; signal: AbortSignal }) => Reply | Promise<Reply>;

export function functionAgent(diagnose: Diagnose): Agent {
  return async ({ evidence, repeat, signal }) => {
    const reply = await new Promise<Reply>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      Promise.resolve(diagnose(evidence, { repeat, signal })).then(resolve, reject);
    });
    return typeof reply === 'object' ? JSON.stringify(reply) : (reply ?? '');
  };
}
