import { z } from 'zod';
import { InputError, unknownName } from '../../contract/errors.js';
import { type Mapper, type MapperLog, type Mapping, outcomeSchema } from '../../contract/mapping.js';
import { wholeReplyAs } from '../judge/whole-reply.js';
import { apiKeyOf, endpointOf, type ModelChoice } from '../model/endpoint.js';
import type { Provider } from '../model/providers.js';
import { INSTRUCTIONS_SHA256, instructionsFor } from './instructions.js';
import type { Menu } from './menu.js';

const MAX_TRIES = 3;
export const TRIAL_PROMPT = 'Reply with OK.';

const text = z.string().nullish();
const replySchema = z.object({ outcome: outcomeSchema, entity: text, fault: text, quote: text });

export function mapperOf(choice: ModelChoice): Mapper {
  const endpoint = endpointOf(choice);
  apiKeyOf(endpoint);
  return {
    model: endpoint.model,
    provider: endpoint.provider,
    base_url: choice.baseUrl === undefined ? null : endpoint.baseUrl,
    api_key_env: choice.apiKeyEnv ?? null,
    prompt_sha256: INSTRUCTIONS_SHA256,
  };
}

const choiceOf = ({ model, provider, base_url, api_key_env }: Mapper): ModelChoice => ({
  model,
  provider: provider as Provider,
  baseUrl: base_url ?? undefined,
  apiKeyEnv: api_key_env ?? undefined,
});

/** Makes one small request, so that a mapper that cannot answer is found before anything rests on it. */
export async function tryMapper(mapper: Mapper, signal?: AbortSignal): Promise<void> {
  const { askModel } = await import('../model/client.js');
  try {
    await askModel(choiceOf(mapper), { prompt: TRIAL_PROMPT, signal });
  } catch (error) {
    signal?.throwIfAborted();
    throw new InputError(`The mapper ${mapper.model} did not answer: ${(error as Error).message}`);
  }
}

/** Without the marks and line breaks that a model drops when it quotes. An ideograph is a word. */
function wordsIn(said: string): string {
  return ` ${said
    .toLowerCase()
    .match(/\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{N}])+/gu)
    ?.join(' ')} `;
}

/** Words that name no mechanism. */
const ONLY_SYMPTOMS = /^ (?:(?:the|is|are|was|very|too|slow|failing|overloaded|restarting|down|unhealthy) )*$/;

function checked(reply: string, report: string, { entities }: Menu): Mapping {
  const { outcome, entity = null, fault = null, quote = null } = wholeReplyAs(reply, replySchema);
  const known = entity !== null && Object.hasOwn(entities, entity) ? entities[entity] : undefined;
  const bare = { outcome, entity: null, fault: null, quote: null };
  if (outcome === 'none' || outcome === 'hedged' || (outcome === 'off_catalog' && !known)) return bare;
  if (!known) throw new InputError(unknownName('entity', `${entity}`, Object.keys(entities)));
  if (outcome !== 'cause') return { ...bare, entity };
  if (!known.faults.includes(`${fault}`)) throw new InputError(`${entity} does not list the fault "${fault}".`);
  if (!quote || !wordsIn(report).includes(wordsIn(quote))) throw new InputError('the quote is not in the report.');
  const rest = [...known.pods, `${entity}`].reduce(
    (words, name) => words.replaceAll(wordsIn(name), ' '),
    wordsIn(quote),
  );
  if (ONLY_SYMPTOMS.test(rest)) throw new InputError('the quote names the entity or a symptom, and no mechanism.');
  return { outcome, entity, fault, quote };
}

/** The mapping is null if no reply was valid. One is never guessed. */
export async function mapReport(
  report: string,
  menu: Menu,
  mapper: Mapper,
  signal?: AbortSignal,
): Promise<{ mapping: Mapping | null; log: MapperLog }> {
  const { askModel } = await import('../model/client.js');
  const log: MapperLog = { model: mapper.model, system: instructionsFor(menu), replies: [] };
  // As JSON, the agent's text cannot end its own field.
  const prompt = JSON.stringify({ report });
  let reminder = '';
  while (log.replies.length < MAX_TRIES) {
    const { text: reply } = await askModel(choiceOf(mapper), { system: log.system + reminder, prompt, signal });
    log.replies.push(reply);
    try {
      return { mapping: checked(reply, report, menu), log };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      reminder = `\n\nYour last reply was refused: ${error.message}`;
    }
  }
  return { mapping: null, log };
}
