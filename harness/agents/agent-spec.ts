import { InputError, unknownName } from '../../contract/errors.js';
import type { ProgramSpec } from '../programs/program-agent.js';
import type { Agent } from './agent.js';
import type { BuiltIn, Priors } from './built-in/built-in.js';
import { BUILT_INS } from './built-in/index.js';
import { type Diagnose, functionAgent } from './function-agent.js';

/** How to start an agent. But for a function, it is plain data that can go to another thread or machine. */
export type AgentSpec =
  | { kind: 'built-in'; name: string; priors: Priors }
  | { kind: 'function'; diagnose: Diagnose }
  | { kind: 'model' }
  | ProgramSpec;

export function builtIn(name: string): BuiltIn {
  const found = BUILT_INS.get(name);
  if (!found) throw new InputError(`--agent: ${unknownName('agent', name, BUILT_INS.keys())}`);
  return found;
}

export async function startAgent(spec: AgentSpec): Promise<Agent> {
  switch (spec.kind) {
    case 'built-in':
      return functionAgent((evidence, { repeat }) =>
        builtIn(spec.name).diagnose(evidence, { repeat, priors: spec.priors }),
      );
    case 'function':
      return functionAgent(spec.diagnose);
    case 'model':
      throw new InputError('--model is not available yet.');
    case 'program':
      return (await import('../programs/program-agent.js')).programAgent(spec);
  }
}

/** The environment variables whose values must reach no saved file. */
export function secretNames(spec: AgentSpec): string[] {
  return spec.kind === 'program' ? spec.env : [];
}
