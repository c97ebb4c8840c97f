import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { needs, PYTHON, testWith } from '../../fixtures/needs.js';
import { trialRuns } from '../../fixtures/trial-runs.js';

const { at, runWith, attemptWith, write } = trialRuns();
cpSync(new URL('../../../examples/agents', import.meta.url), at('examples'), { recursive: true });

test('the TypeScript example runs in a folder where nothing is installed, and its name is recorded', async () => {
  const { record, results } = await runWith({ agent: at('examples/saturation.ts'), limit: 1 });
  expect(record.agent).toMatchObject({ name: 'saturation', kind: 'module', version: '1.0.0', uses_catalog: true });
  expect(results).toMatchObject([{ status: 'answered', usage: { tool_calls: 1 }, citations: [{ kind: 'metric' }] }]);
});

testWith(needs.python())('the Python example answers, and writes a transcript', async () => {
  const { result, transcript } = await attemptWith({ command: `"${PYTHON}" "${at('examples/deepest_error.py')}"` });
  expect(result.cause_id).toBe('none');
  expect(transcript).toEqual([{ type: 'note', text: expect.stringContaining('0 spans failed') }]);
});

test('a module that makes too many tool calls is over the limit', async () => {
  const agent = write(
    'greedy/agent.mjs',
    `export default { diagnose({ callTool }) { callTool('list_changes'); callTool('list_changes'); return 'none'; } };`,
  );
  expect((await attemptWith({ agent, protocol: { max_tool_calls: 1 } })).result.status).toBe('limit');
});

test("a rate limit that a module's own client throws is not the agent's fault", async () => {
  const agent = write(
    'limited/agent.mjs',
    `export default { diagnose() { throw Object.assign(new Error('Slow down'), { status: 429 }); } };`,
  );
  expect((await attemptWith({ agent, protocol: { infrastructure_retries: 0 } })).result.status).toBe('infrastructure');
});

test("a connection that drops under a module's own request is not the agent's fault", async () => {
  const agent = write(
    'dropped/agent.mjs',
    `import { once } from 'node:events';
    import { createServer } from 'node:http';
    export default {
      async diagnose() {
        const server = createServer(({ socket }) => socket.destroy()).listen(0, '127.0.0.1');
        await once(server, 'listening');
        await fetch('http://127.0.0.1:' + server.address().port);
      },
    };`,
  );
  expect((await attemptWith({ agent, protocol: { infrastructure_retries: 0 } })).result.status).toBe('infrastructure');
});

test('a module that exports no agent is refused before the run', async () => {
  await expect(runWith({ agent: write('empty/agent.mjs', 'export const a = 1;') })).rejects.toThrow(
    'export default defineAgent',
  );
});
