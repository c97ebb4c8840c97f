import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { packagePath } from '../../contract/package.js';
import { episodeServer, TOKEN } from '../fixtures/episode-server.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { needs, TRAINERS, testWith } from '../fixtures/needs.js';
import { scriptedModel } from '../fixtures/scripted-model.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();
writeMadeUpTestbed(at('bed'));

/** verifiers asks for every reply as a stream. */
const streamed = (delta, finish_reason) => ({
  write(response) {
    const choices = [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason }];
    const chunk = { id: 'reply', object: 'chat.completion.chunk', created: 0, model: 'scripted', choices };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  },
});

function calling(name, input) {
  const call = { index: 0, id: name, type: 'function', function: { name, arguments: JSON.stringify(input) } };
  return streamed({ tool_calls: [call] }, 'tool_calls');
}

testWith(needs.trainers())(
  'in verifiers, of two rollouts of one incident, the oracle earns full reward and the idle one none',
  async (context) => {
    const { url, post } = await episodeServer(context, [at('bed'), '--partition', 'validation', '--workers', '1']);
    const { id, system, tools } = (await post('/episodes', { incident: 0, difficulty: 'medium' })).body;
    const { cause_id } = (await post(`/episodes/${id}/finish`)).body.label;
    const { baseUrl, requests } = await scriptedModel(context, [
      calling('get_topology', {}),
      calling('submit', { cause_id }),
      streamed({ content: 'I have nothing to add.' }, 'stop'),
    ]);
    const env = {
      FAULTBED_URL: url,
      FAULTBED_TOKEN: TOKEN,
      PYTHONPATH: packagePath('examples', 'verifiers'),
      PYTHONPYCACHEPREFIX: join(TRAINERS, 'bytecode'),
      HOME: join(TRAINERS, 'home'),
      UV_CACHE_DIR: join(TRAINERS, 'uv'),
      UV_FIND_LINKS: join(TRAINERS, 'wheels'),
      UV_DEFAULT_INDEX: join(TRAINERS, 'wheels'),
      UV_PYTHON: join(TRAINERS, 'tools', 'bin', 'python'),
      PATH: [join(TRAINERS, 'tools', 'bin'), process.env.PATH].join(delimiter),
    };
    const args = [
      ...['faultbed-episodes', '--env.taskset.difficulty', 'medium'],
      ...['--env.agent.harness.id', 'null', '--env.agent.runtime.type', 'subprocess'],
      ...['--model', 'scripted', '--client.base-url', baseUrl, '--client.api-key-var', 'NO_KEY', '--no-push'],
      ...['-n', '1', '-r', '2', '-c', '1', '--no-rich', '--output-dir', at('.'), '--run.dir', 'eval'],
    ];
    await execa(join(TRAINERS, 'verifiers', 'bin', 'vf-eval'), args, { env, cwd: at('.') });

    const lines = readFileSync(at('eval', 'traces.jsonl'), 'utf8').trim().split('\n');
    const traces = lines.flatMap((line) => JSON.parse(line).traces);
    expect(traces.flatMap(({ errors }) => errors ?? [])).toEqual([]);
    expect(traces).toMatchObject([
      { rewards: { faultbed: { score: 1 } }, metrics: { right: 1, tool_calls: 1 } },
      { rewards: { faultbed: { score: 0 } }, metrics: { right: 0, tool_calls: 0 } },
    ]);
    const { body } = requests[1];
    expect(body.messages[0].content).toBe(system);
    expect(body.messages.at(-1).content).toContain('web (gateway) -> api');
    expect(body.tools.map((tool) => tool.function.name)).toEqual(tools.map(({ name }) => name));
  },
);
