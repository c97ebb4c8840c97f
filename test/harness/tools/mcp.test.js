import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loggedTools } from '../../../harness/tools/logged-tools.js';
import { TOOL_LIST } from '../../../harness/tools/tool-list.js';
import { madeUpEvidence } from '../../fixtures/made-up-testbed.js';
import { needs, PYTHON, testWith } from '../../fixtures/needs.js';
import { trialRuns } from '../../fixtures/trial-runs.js';
import { faultbed } from '../../fixtures/workspace.js';

const { at, testbed, labels, attemptWith, write } = trialRuns();
const script = write('agent/mcp_agent.py', readFileSync(new URL('mcp_agent.py', import.meta.url)));

testWith(needs.python('mcp'), needs.bubblewrap())(
  'the official Python client diagnoses a case from inside the sandbox',
  async () => {
    const { result, transcript, output } = await attemptWith({
      command: `"${PYTHON}" "${script}"`,
      sandbox: 'bubblewrap',
    });
    expect(result).toMatchObject({
      status: 'answered',
      cause_id: 'api/memory-leak',
      explanation: expect.stringContaining('Deployed v1.4.2'),
      usage: { tool_calls: 2 },
    });
    expect(output).toContain(TOOL_LIST.map(({ name }) => name).join(' '));
    expect(transcript.map(({ name }) => name)).toEqual(['list_changes', 'search_logs', 'submit']);
  },
);

test("the server serves a testbed's case, and ends when its input does", async () => {
  const clientInfo = { name: 'test', version: '1' };
  const requests = [
    { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name: 'get_topology' } },
  ];
  const input = requests.map((request) => `${JSON.stringify({ jsonrpc: '2.0', ...request })}\n`).join('');
  const { stdout, exitCode } = await faultbed(['mcp', testbed, '--case', labels[0].case_id], { input });
  expect(JSON.parse(stdout.split('\n')[1]).result.content[0].text).toContain('web (gateway) -> api');
  expect(exitCode).toBe(0);
});

test('a client that reconnects wins no more calls', () => {
  const connect = () => loggedTools(madeUpEvidence('c1', null, null), 1, at('calls.jsonl'));
  expect(connect()('list_changes', {}).is_error).toBeUndefined();
  expect(connect()('list_changes', {}).is_error).toBe(true);
});
