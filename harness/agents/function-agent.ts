import type { Diagnose, Reply } from '../../contract/diagnose.js';
import type { Agent } from './agent.js';

export function functionAgent(diagnose: Diagnose): Agent {
  return async ({ evidence, repeat, signal }) => {
    const reply = await new Promise<Reply>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      Promise.resolve(diagnose(evidence, { repeat, signal })).then(resolve, reject);
    });
    return typeof reply === 'object' ? JSON.stringify(reply) : (reply ?? '');
  };
}
