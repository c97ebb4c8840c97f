import { InputError, unknownName } from '../../contract/errors.js';
import { MODEL_SERVER } from '../../contract/options/agent.js';
import type { Endpoint } from './endpoint.js';
import type { ReasoningEffort } from './providers.js';

const REASONING_EFFORTS = MODEL_SERVER.reasoningEffort.type;

interface Sampling {
  temperature?: number | undefined;
  reasoningEffort?: ReasoningEffort | undefined;
  onNotice?: ((text: string) => void) | undefined;
}

/**
 * A provider's package drops or changes the settings that a model does not take. This has it make a request that goes
 * nowhere, refuses an effort that would not be sent, and gives the temperature that would be.
 */
export async function rehearse(endpoint: Endpoint, sampling: Sampling): Promise<{ temperature: number | null }> {
  const { temperature, reasoningEffort, onNotice } = sampling;
  if (temperature === undefined && reasoningEffort === undefined) return { temperature: null };
  if (reasoningEffort !== undefined && !REASONING_EFFORTS.includes(reasoningEffort)) {
    throw new InputError(`--reasoning-effort: ${unknownName('effort', reasoningEffort, REASONING_EFFORTS)}`);
  }
  const bodyWith = (effort: ReasoningEffort | undefined) => requestBody(endpoint, temperature, effort);
  const body = await bodyWith(reasoningEffort);
  if (reasoningEffort !== undefined && !body.includes(`"${reasoningEffort}"`)) {
    const bodies = await Promise.all(REASONING_EFFORTS.map(bodyWith));
    const taken = REASONING_EFFORTS.filter((effort, i) => bodies[i]?.includes(`"${effort}"`));
    throw new InputError(`--reasoning-effort: ${endpoint.model} takes ${taken.join(', ')}, not ${reasoningEffort}.`);
  }
  const { generationConfig, inferenceConfig, ...top } = JSON.parse(body);
  const sent: number | null = (generationConfig ?? inferenceConfig ?? top).temperature ?? null;
  if (temperature !== undefined && sent !== temperature) {
    const instead = sent === null ? 'none is sent' : `${sent} is sent`;
    onNotice?.(`Warning: ${endpoint.model} does not take a temperature of ${temperature}, so ${instead}.`);
  }
  return { temperature: sent };
}

/** An empty object if the package would make no request. */
async function requestBody(endpoint: Endpoint, temperature?: number, reasoningEffort?: ReasoningEffort) {
  const { sdkRequest } = await import('./sdk-request.js');
  let body = '{}';
  const fetch = async (_: unknown, init?: RequestInit) => {
    body = String(init?.body);
    throw new Error('Not sent.');
  };
  const request = { messages: [{ role: 'user' as const, content: '.' }], temperature, reasoningEffort };
  await sdkRequest(endpoint, request, { apiKey: 'unused', fetch }).catch(() => {});
  return body;
}
