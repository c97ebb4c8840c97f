import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect } from 'vitest';
import { needs, PYTHON, testWith } from '../../fixtures/needs.js';
import { scriptedModel } from '../../fixtures/scripted-model.js';
import { trialRuns } from '../../fixtures/trial-runs.js';

const { attemptWith } = trialRuns();
const CHECKER = fileURLToPath(new URL('wire_format.py', import.meta.url));

testWith(needs.python('openai', 'anthropic'))(
  "our requests and the scripted replies fit the providers' own types",
  async (context) => {
    const { baseUrl, requests } = await scriptedModel(context, ({ messages }) =>
      messages.length > 2 ? { text: 'none' } : { text: 'Looking.', calls: [['list_changes'], ['get_trace']] },
    );
    for (const model of ['small', 'claude-small']) await attemptWith({ model, baseUrl });
    const { stdout } = await execa(PYTHON, [CHECKER, new URL(baseUrl).origin], { input: JSON.stringify(requests) });
    expect(stdout.split('\n')).toEqual(['ChatCompletion', 'ChatCompletion', 'Message', 'Message']);
  },
);
