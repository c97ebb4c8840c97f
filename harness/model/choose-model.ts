import { digestOf } from '../../contract/digest.js';
import { InputError } from '../../contract/errors.js';
import type { MODEL_AGENT } from '../../contract/options/agent.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { WHOLE_RUN } from '../../contract/options/running.js';
import type { Supervision } from '../../contract/progress.js';
import type { ChosenAgent, RunContext } from '../agents/chosen-agent.js';
import { givenTask } from '../running/given-task.js';
import { toolListOf } from '../tools/tool-list.js';
import { apiOf, endpointOf, type ModelChoice } from './endpoint.js';
import { systemMessage } from './first-messages.js';
import { givenPrices, isListed } from './prices.js';
import { rehearse } from './rehearse.js';

export interface ModelAgentChoice
  extends ModelChoice,
    OptionsOf<typeof MODEL_AGENT>,
    Pick<OptionsOf<typeof WHOLE_RUN>, 'budgetUsd' | 'keepGoing'>,
    Supervision {}

export async function chooseModel(choice: ModelAgentChoice, { testbed, protocol }: RunContext): Promise<ChosenAgent> {
  const { scaffold = 'tools', temperature, maxReplyTokens, reasoningEffort, keepGoing } = choice;
  const endpoint = endpointOf(choice);
  const prices = givenPrices(choice, endpoint);
  if (temperature !== undefined && !(temperature >= 0 && temperature <= 2)) {
    throw new InputError(`--temperature must be a number from 0 to 2 (found ${temperature}).`);
  }
  const priced = prices || apiOf(endpoint) === 'openrouter' || isListed(endpoint);
  if (!priced && (choice.budgetUsd !== undefined || protocol.max_cost_usd !== null)) {
    throw new InputError(
      `${endpoint.model} is not in the list of prices, so a limit on cost needs --input-price and --output-price, in USD for a million tokens.`,
    );
  }
  const sent = await rehearse(endpoint, choice);
  const { prompt } = testbed.benchmark;
  const [first] = testbed.index;
  const system = systemMessage(prompt, protocol, scaffold);
  return {
    spec: {
      kind: 'model',
      endpoint,
      scaffold,
      system,
      temperature,
      maxReplyTokens,
      reasoningEffort,
      prices,
      keepGoing,
    },
    agent: {
      name: scaffold === 'tools' ? endpoint.model : `${endpoint.model} (digest)`,
      kind: 'model',
      model: endpoint.model,
      scaffold,
      prompt_sha256: digestOf({
        system,
        tools:
          scaffold === 'tools'
            ? toolListOf(first ? givenTask(testbed.evidence(first.case_id).task, protocol) : {})
            : [],
      }),
      settings: {
        provider: endpoint.provider,
        base_url: endpoint.baseUrl,
        temperature: sent.temperature,
        max_reply_tokens: maxReplyTokens ?? null,
        usd_per_million_tokens: prices ? { input: prices.input, output: prices.output, cached: prices.cached } : null,
        ...(reasoningEffort && { reasoning_effort: reasoningEffort }),
        ...(sent.temperature !== (temperature ?? null) && { asked_for: { temperature } }),
      },
    },
    isolation: 'harness',
  };
}
