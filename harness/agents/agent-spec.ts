import type { Diagnose } from '../../contract/diagnose.js';
import { InputError, unknownName } from '../../contract/errors.js';
import type { ModelSpec } from '../model/model-spec.js';
import type { ProgramSpec } from '../programs/program.js';
import { type Redact, redactor } from '../running/redact.js';
import type { Agent } from './agent.js';
import type { BuiltIn, Priors } from './built-in/built-in.js';
import { BUILT_INS } from './built-in/index.js';
import { RESPONDERS } from './built-in/live/index.js';
import { respondingAgent } from './built-in/live/responding.js';
import { functionAgent } from './function-agent.js';

/** How to start an agent. But for a function, it is plain data that can go to another thread or machine. */
export type AgentSpec =
  | { kind: 'built-in'; name: string; priors: Priors }
  | { kind: 'function'; diagnose: Diagnose; madeElsewhere?: boolean }
  | ModelSpec
  | ProgramSpec;

export function builtIn(name: string): BuiltIn {
  const found = BUILT_INS.get(name);
  if (!found)
    throw new InputError(`--agent: ${unknownName('agent', name, [...BUILT_INS.keys(), ...RESPONDERS.keys()])}`);
  return found;
}

/** The libraries behind models and programs are loaded only for them. */
export async function startAgent(spec: AgentSpec): Promise<Agent> {
  switch (spec.kind) {
    case 'built-in': {
      const responder = RESPONDERS.get(spec.name);
      if (responder) return respondingAgent(responder);
      return functionAgent((evidence, { repeat }) =>
        builtIn(spec.name).diagnose(evidence, { repeat, priors: spec.priors }),
      );
    }
    case 'function':
      return functionAgent(spec.diagnose);
    case 'model':
      return (await import('../model/model-agent.js')).modelAgent(spec);
    case 'program':
      return (await import('../programs/program-agent.js')).programAgent(spec);
  }
}

/** Removes the keys that the agent was given, which must reach no saved file. */
export function redactorFor(spec: AgentSpec): Redact {
  if (spec.kind === 'program') return redactor(spec.env, spec.command);
  return spec.kind === 'model' ? redactor([spec.endpoint.apiKeyEnv]) : (text) => text;
}
