import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { openEnvironment } from '../../../api/episodes.js';
import { listen } from '../../../harness/episodes/server.js';
import { episodeServer, poster, TOKEN } from '../../fixtures/episode-server.js';
import { writeMadeUpTestbed } from '../../fixtures/made-up-testbed.js';
import { needs, PYTHON, testWith } from '../../fixtures/needs.js';
import { faultbed, workspace } from '../../fixtures/workspace.js';

const at = workspace();
writeMadeUpTestbed(at('bed'));
const BED = [at('bed'), '--partition', 'validation', '--workers', '1'];

async function labelOf(post, incident) {
  const { id } = (await post('/episodes', { incident })).body;
  return (await post(`/episodes/${id}/finish`)).body.label;
}

test('over HTTP, on loopback and with the token that it prints, an episode is reset, played and finished', async (context) => {
  const { url, post, kill } = await episodeServer(context, [...BED, '--max-episodes', '1'], { FAULTBED_TOKEN: '' });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const label = await labelOf(post, 5);
  const { id, ...opening } = (await post('/episodes', { incident: 5 })).body;
  expect(Object.keys(opening)).toEqual(['incident', 'system', 'prompt', 'tools', 'mcp_url']);

  for (const path of ['/episodes', `/episodes/${id}/call`, `/episodes/${id}/finish`, '/mcp']) {
    for (const token of [null, TOKEN, id]) expect((await poster(url, token)(path)).status, path).toBe(401);
  }
  const refusals = [
    await post('/episodes'),
    await post('/episodes', { dificulty: 'hard' }),
    await post('/episodes', '{"incident":'),
    await post(`/episodes/${id}/call`, { tool: 'get_topology' }),
    await post(`/episodes/${id}/finish`, { answer: 7 }),
    await post('/episodes/other/call', { name: 'get_topology' }),
    await post('/episodes/other/mcp'),
    await post('/reset'),
    await post(`/episodes/${id}/finish`, { answer: 'x'.repeat(2 ** 24) }),
  ];
  expect(refusals.map(({ status }) => status)).toEqual([429, 400, 400, 400, 400, 404, 404, 404, 413]);
  expect(refusals[1].body.error).toContain('dificulty');
  const inChunks = await fetch(`${url}/episodes/${id}/mcp`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: new Blob([JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' })]).stream(),
    duplex: 'half',
  });
  expect(await inChunks.text()).toContain('describe_case');

  const step = await post(`/episodes/${id}/call`, { name: 'submit', arguments: { cause_id: label.cause_id } });
  expect(step.body).toMatchObject({ is_error: false, done: true });
  const ending = { reward: 1, right: true, status: 'answered', cause_id: label.cause_id, tool_calls: 0, label };
  expect((await post(`/episodes/${id}/finish`)).body).toEqual(ending);
  expect((await post(`/episodes/${id}/finish`)).status).toBe(404);

  const taken = await faultbed(['serve', '--episodes', ...BED, '--port', new URL(url).port]);
  expect(taken).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('Choose another --host or --port') });
  expect((await kill('SIGINT')).exitCode).toBe(130);
});

test('a reset whose client has stopped waiting gives up its place', async ({ onTestFinished }) => {
  const environment = await openEnvironment({
    testbed: at('bed'),
    partition: 'validation',
    maxEpisodes: 1,
    workers: 1,
  });
  const server = await listen(environment, { host: '127.0.0.1', port: 0, token: TOKEN }, {});
  onTestFinished(() => Promise.all([server.close(), environment.close()]));
  const patience = new AbortController();
  const reset = environment.reset.bind(environment);
  let abandoned;
  vi.spyOn(environment, 'reset').mockImplementationOnce(async (request) => {
    const opening = await reset(request);
    patience.abort();
    await abandoned;
    // The server has heard of the hang-up by the time that it has answered a later connection.
    await poster(server.url)('/none');
    return opening;
  });
  const headers = { authorization: `Bearer ${TOKEN}` };
  abandoned = fetch(`${server.url}/episodes`, { method: 'POST', headers, signal: patience.signal }).catch(() => {});
  await abandoned;
  await expect.poll(async () => (await poster(server.url)('/episodes')).status, { timeout: 30_000 }).toBe(200);
});

testWith(needs.python('mcp'))(
  "the official MCP client plays an episode, and the agent's address cannot finish it",
  async (context) => {
    const { url, post, printed } = await episodeServer(context, BED);
    expect(printed).toEqual({ url });
    const label = await labelOf(post, 0);
    const script = fileURLToPath(new URL('../../fixtures/consumers/mcp_episode.py', import.meta.url));
    const seen = JSON.parse((await execa(PYTHON, [script, url, TOKEN, label.cause_id])).stdout);
    expect(seen.tools).toEqual(expect.arrayContaining(['describe_case', 'submit']));
    expect(seen.topology.output).toContain('web (');
    expect(seen.agent_finish).toContain('unknown tool "finish"');
    expect(seen.ending).toMatchObject({ reward: 1, tool_calls: 2, label });
    expect(seen.again).toContain('No such episode');
  },
);

test.each([
  [['--episodes', ...BED, '--token', 'short'], '16 or more'],
  [['--episodes', ...BED, '--host', ''], '--host is empty'],
  [['--episodes', ...BED, '--case', 'a'], 'not both'],
  [[at('bed'), '--case', 'a', '--port', '8700'], '--port needs --episodes'],
  [[at('bed')], 'Give a testbed and --case'],
])('a wrong use of serve is refused (%#)', async (args, message) => {
  expect(await faultbed(['serve', ...args])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});
