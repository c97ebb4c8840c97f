import { digestOf } from '../../contract/digest.js';
import { InputError } from '../../contract/errors.js';
import type { MODEL_AGENT } from '../../contract/options/agent.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { WHOLE_RUN } from '../../contract/options/running.js';
import type { ChosenAgent, RunContext } from '../agents/chosen-agent.js';
import { TOOL_LIST } from '../tools/tool-list.js';
import { endpointOf, type ModelChoice } from './endpoint.js';

export interface ModelAgentChoice
  extends ModelChoice,
    OptionsOf<typeof MODEL_AGENT>,
    Pick<OptionsOf<typeof WHOLE_RUN>, 'budgetUsd'> {}

export function chooseModel(choice: ModelAgentChoice, { testbed, protocol }: RunContext): ChosenAgent {
  const { scaffold = 'tools', temperature, maxReplyTokens } = choice;
  const endpoint = endpointOf(choice);
  const prices = pricesOf(choice);
  if (temperature !== undefined && !(temperature >= 0 && temperature <= 2)) {
    throw new InputError(`--temperature must be a number from 0 to 2 (found ${temperature}).`);
  }
  if (!prices && (choice.budgetUsd !== undefined || protocol.max_cost_usd !== null)) {
    throw new InputError('A limit on cost needs --input-price and --output-price, in USD for a million tokens.');
  }
  const { prompt } = testbed.benchmark;
  const system = `${prompt.task}\n\n${prompt[`${scaffold}_scaffold`]}`;
  return {
    spec: { kind: 'model', endpoint, scaffold, system, temperature, maxReplyTokens, prices },
    agent: {
      name: scaffold === 'tools' ? endpoint.model : `${endpoint.model} (digest)`,
      kind: 'model',
      model: endpoint.model,
      scaffold,
      prompt_sha256: digestOf({ system, tools: scaffold === 'tools' ? TOOL_LIST : [] }),
      settings: {
        provider: endpoint.provider,
        base_url: endpoint.baseUrl,
        temperature: temperature ?? null,
        max_reply_tokens: maxReplyTokens ?? null,
        usd_per_million_tokens: prices ?? null,
      },
    },
    isolation: 'harness',
  };
}

function pricesOf({ inputPrice: input, outputPrice: output, cachedPrice: cached = input }: ModelAgentChoice) {
  if (input === undefined && output === undefined && cached === undefined) return undefined;
  const isPrice = (price?: number): price is number => price !== undefined && Number.isFinite(price) && price >= 0;
  if (isPrice(input) && isPrice(output) && isPrice(cached)) return { input, output, cached };
  throw new InputError(
    'Give both --input-price and --output-price, as numbers of 0 or more: USD for a million tokens.',
  );
}
