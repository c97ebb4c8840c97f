import { InputError } from '../../contract/errors.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { PERMISSIONS } from '../../contract/options/machine.js';
import { shellWord } from '../../contract/shell-word.js';
import type { AgentSpec } from '../agents/agent-spec.js';
import { apiKeyOf, type Endpoint, endpointOf } from '../model/endpoint.js';
import { PROVIDERS } from '../model/providers.js';
import { prepareProgram } from '../programs/program.js';
import { bubblewrapProblem } from '../sandbox/bubblewrap.js';
import type { Setup } from './attempt-job.js';

/** What a worker's operator lets coordinators do on that machine. */
export type Permissions = OptionsOf<typeof PERMISSIONS>;

/** Throws an InputError unless this machine may, and can, run these agents. */
export async function admitAgents(setups: Setup[], permissions: Permissions): Promise<void> {
  for (const { agent } of setups) await admitAgent(agent, permissions);
}

async function admitAgent(agent: AgentSpec, { allowCommands, allowBaseUrls = [] }: Permissions): Promise<void> {
  if (agent.kind === 'built-in') return;
  if (agent.kind === 'model') {
    if (!isAllowed(agent.endpoint, allowBaseUrls)) {
      const { apiKeyEnv, baseUrl } = agent.endpoint;
      throw new InputError(
        `it would send its ${apiKeyEnv} to ${baseUrl}. Start it with --allow-base-url ${shellWord(baseUrl)}`,
      );
    }
    apiKeyOf(agent.endpoint);
    return;
  }
  if (agent.kind !== 'program' || !allowCommands) {
    throw new InputError('it runs command and module agents only if started with --allow-commands.');
  }
  const problem = agent.sandbox === 'bubblewrap' && bubblewrapProblem();
  if (problem) throw new InputError(`the run is isolated with bubblewrap, and ${problem}.`);
  (await prepareProgram(agent)).view?.close();
}

/** A coordinator names both the server and the key's variable, so unchecked it could send any secret anywhere. */
function isAllowed({ model, provider, baseUrl, apiKeyEnv }: Endpoint, allowed: string[]): boolean {
  const usual = PROVIDERS[provider];
  if (baseUrl === usual.baseUrl && apiKeyEnv === usual.apiKeyEnv) return true;
  return allowed.some((url) => endpointOf({ model, provider, baseUrl: url }).baseUrl === baseUrl);
}
