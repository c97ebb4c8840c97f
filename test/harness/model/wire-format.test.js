import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect } from 'vitest';
import { needs, PYTHON, testWith } from '../../fixtures/needs.js';
import { providerTrials, scriptedProvider } from '../../fixtures/providers.js';

const { attemptWith } = providerTrials();
const CHECKER = fileURLToPath(new URL('wire_format.py', import.meta.url));
const LOOK = { reasoning: 'Hmm.', text: 'Looking.', calls: [['list_changes'], ['get_trace']] };
const REPLY_TYPES = {
  openai: 'ChatCompletion',
  anthropic: 'Message',
  'openai-responses': 'Response',
  google: 'GenerateContentResponse',
  bedrock: 'ConverseResponse',
};

testWith(needs.python('openai', 'anthropic', 'google.genai', 'botocore'))(
  "our requests and the scripted replies fit the providers' own types",
  async (context) => {
    const sent = [];
    for (const provider of Object.keys(REPLY_TYPES)) {
      // OpenAI's own Chat Completions has no reasoning to send back.
      const look = provider === 'openai' ? { ...LOOK, reasoning: undefined } : LOOK;
      const { origin, options, requests } = await scriptedProvider(context, provider, (_, n) =>
        n % 2 ? { text: 'none' } : look,
      );
      await attemptWith({ ...options, reasoningEffort: 'high' });
      sent.push(...requests.map((request) => ({ ...request, origin })));
    }
    const { stdout } = await execa(PYTHON, [CHECKER], { input: JSON.stringify(sent) });
    expect(stdout.split('\n')).toEqual(Object.values(REPLY_TYPES).flatMap((type) => [type, type]));
  },
);
