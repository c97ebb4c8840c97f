import { expect, test, vi } from 'vitest';
import { providerTrials } from '../../fixtures/providers.js';

const { loaded, noted } = vi.hoisted(() => {
  const loaded = [];
  const noted = (name) => (load) => loaded.push(name) && load();
  return { loaded, noted };
});
vi.mock('@ai-sdk/amazon-bedrock', noted('bedrock'));
vi.mock('@ai-sdk/anthropic', noted('anthropic'));
vi.mock('@ai-sdk/azure', noted('azure'));
vi.mock('@ai-sdk/google', noted('google'));
vi.mock('@ai-sdk/openai', noted('openai'));
vi.mock('@ai-sdk/openai-compatible', noted('compatible'));
vi.mock('@openrouter/ai-sdk-provider', noted('openrouter'));
vi.mock('@pydantic/genai-prices', noted('prices'));

const { attemptAt, attemptWith } = providerTrials();

test("a run loads only its own provider's package, and a run with no model loads none", async (context) => {
  await attemptWith({ agent: 'none' });
  expect(loaded).toEqual([]);
  await attemptAt(context, 'google', [{ text: 'none' }], { reasoningEffort: 'low' });
  expect(loaded.sort()).toEqual(['google', 'prices']);
});
