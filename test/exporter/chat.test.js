import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { exportCases } from '../../api/export.js';
import { run } from '../../api/run.js';
import { chatOf } from '../../harness/episodes/chat.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { needs, PYTHON, testWith } from '../fixtures/needs.js';
import { scriptedModel } from '../fixtures/scripted-model.js';
import { faultbed, workspace } from '../fixtures/workspace.js';

const at = workspace();
const labels = writeMadeUpTestbed(at('bed'), { perCategory: 3 });
const ANSWER = 'web/memory-leak';
const rowsIn = (name) =>
  readFileSync(at(name, 'trajectories.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const exporting = (name, options) =>
  exportCases({ testbed: at('bed'), format: 'chat', runs: [at('run')], out: at(name), ...options });

let sent;
beforeAll(async () => {
  const closers = [];
  const { baseUrl, requests } = await scriptedModel(
    { onTestFinished: (close) => closers.push(close) },
    ({ messages }) =>
      messages.length === 2
        ? { text: 'Memory first.', calls: [['query_metrics', { metric: 'memory_mb', component: 'web' }]] }
        : { calls: [['submit', { cause_id: ANSWER }]] },
  );
  await run({ testbed: at('bed'), out: at('run'), partition: 'all', model: 'scripted', baseUrl, workers: 1 });
  sent = requests.map(({ body }) => body);
  for (const close of closers) close();
});

test('a chat is what the model was sent and said, and only the attempts that earned enough are kept', async () => {
  const args = ['--format', 'chat', '--run', at('run'), '--min-reward', '1', '--out', at('best')];
  const { stdout } = await faultbed(['export', at('bed'), ...args]);
  expect(stdout).toContain('Wrote 1 attempt at 1 case');
  expect(stdout).toContain('Left out 2: its reward is below 1.');
  const [{ messages, tools, ...rest }] = rowsIn('best');
  const { case_id } = labels.find(({ cause_id }) => cause_id === ANSWER);
  expect(rest).toEqual({ reward: 1, right: true, status: 'answered', case_id, repeat: 0, agent: 'scripted' });
  const withoutIds = (some) =>
    JSON.parse(JSON.stringify(some, (key, value) => (/^(tool_call_)?id$/.test(key) ? 0 : value)));
  expect(sent.map((body) => withoutIds(body.messages))).toContainEqual(withoutIds(messages.slice(0, 4)));
  expect(tools).toEqual(sent[0].tools);
  const [call] = messages[4].tool_calls;
  expect(call.function).toEqual({ name: 'submit', arguments: JSON.stringify({ cause_id: ANSWER }) });
  expect(messages.slice(5)).toMatchObject([{ role: 'tool', tool_call_id: call.id }]);
});

test('partial credit, the cost of calls and hold-outs apply as they do to episodes', async () => {
  await exporting('shaped', { partialCredit: 0.5, callCost: 0.25 });
  expect(
    rowsIn('shaped')
      .map(({ reward }) => reward)
      .sort(),
  ).toEqual([0, 0.25, 0.75]);
  expect((await exporting('held', { holdOutFaults: ['memory-leak'] })).left_out).toContainEqual({
    reason: 'it is held out',
    cases: 1,
  });
  expect(rowsIn('held').map(({ right }) => right)).toEqual([false, false]);
});

test('secret cases are left out or refused, unless they are asked for', async () => {
  const open = await exporting('open');
  expect(open).toMatchObject({ attempts: 3, test_labels: 0, left_out: [{ cases: 6 }] });
  await expect(exporting('secret', { partition: 'test' })).rejects.toThrow('Add --test-labels');
  expect(existsSync(at('secret'))).toBe(false);
  expect(await exporting('secret', { testLabels: true })).toMatchObject({ attempts: 9, test_labels: 6 });
});

test('what cannot be made into chats is refused', async () => {
  await run({ testbed: at('bed'), out: at('silent'), partition: 'validation', agent: 'none', workers: 1 });
  writeMadeUpTestbed(at('other'));
  await expect(exporting('no', { runs: [at('silent')] })).rejects.toThrow('does not show what the agent read');
  await expect(exporting('no', { testbed: at('other') })).rejects.toThrow('it was run on the testbed with');
  await expect(exporting('no', { runs: undefined })).rejects.toThrow('Name it with --run');
  await expect(exporting('no', { minReward: 50 })).rejects.toThrow('at most 1');
  await expect(exporting('no', { format: 'otlp' })).rejects.toThrow('--run is for --format chat alone');
  await expect(exporting('no', { holdOutFaults: 'memory-leak' })).rejects.toThrow('holdOutFaults must be a list');
  cpSync(at('run'), at('told'), { recursive: true });
  const record = JSON.parse(readFileSync(at('told', 'run.json'), 'utf8'));
  record.agent.settings.oracle = true;
  writeFileSync(at('told', 'run.json'), JSON.stringify(record));
  await expect(exporting('no', { runs: [at('told')] })).rejects.toThrow('the oracle is told the remedy');
});

test('a second guess, which a run marks and an episode does not, makes no chat', async (context) => {
  const calls = ['none', ANSWER].map((cause_id) => ['submit', { cause_id }]);
  const { baseUrl } = await scriptedModel(context, () => ({ calls }));
  await run({ testbed: at('bed'), out: at('twice'), partition: 'validation', model: 'scripted', baseUrl, workers: 1 });
  await expect(exporting('no', { runs: [at('twice')], minReward: 1 })).rejects.toThrow('a call after its answer');
});

test("a program's transcript gets the prompts that it lacks, and ends with the answer that it printed", () => {
  const transcript = [
    { type: 'note', text: 'Starting.' },
    { type: 'tool', name: 'grep', output: '12 lines' },
  ];
  const { messages, tools } = chatOf(
    { transcript, output: 'none\n' },
    { system: 'S', prompt: 'P', tools: [{ name: 'submit' }] },
  );
  expect(messages.map(({ role, content }) => `${role}: ${content}`)).toEqual([
    'system: S',
    'user: P',
    'assistant: ',
    'tool: 12 lines',
    'assistant: none',
  ]);
  expect(tools).toEqual([]);
});

testWith(needs.python('datasets'))('datasets loads the chats, and changes nothing in them', async () => {
  await exporting('loaded');
  const script = fileURLToPath(new URL('../fixtures/consumers/load_chats.py', import.meta.url));
  const env = { HF_HOME: at('home'), HF_HUB_OFFLINE: '1' };
  const { stdout } = await execa(PYTHON, [script, at('loaded', 'trajectories.jsonl')], { env });
  expect(JSON.parse(stdout)).toEqual(rowsIn('loaded'));
});
