import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, expect, test, vi } from 'vitest';
import { episodes } from '../../../api/episodes.js';
import { exportCases } from '../../../api/export.js';
import { generate } from '../../../api/generate.js';
import { run } from '../../../api/run.js';
import { readRun } from '../../../contract/run.js';
import { PublicTestbed } from '../../../contract/testbed.js';
import { PLANS } from '../../../harness/agents/built-in/live/floors.js';
import { LiveSeats } from '../../../harness/episodes/live-seats.js';
import { rewardOf } from '../../../harness/episodes/reward.js';
import { scriptedModel } from '../../fixtures/scripted-model.js';
import { workspace } from '../../fixtures/workspace.js';

const at = workspace();
vi.stubEnv('XDG_CACHE_HOME', at('cache'));
writeFileSync(
  at('spec.yaml'),
  'extends: fidelity-platform\ncases: 1\ncategories: { data: 1 }\nfaults: [heavy-report]\nmax_attempts: 3\nsplit: { train: 1 }\n',
);
await generate({ spec: at('spec.yaml'), seed: 'live', out: at('bed'), workers: 1 });
const testbed = new PublicTestbed(at('bed'));
const [label] = testbed.validationLabels();
const source = await episodes({ testbed: at('bed'), live: true });
afterAll(source.close);

const remedyOf = (target) => ['act', { actions: ['end-job', 'suspend-job'].map((name) => ({ do: name, target })) }];

async function play(from, calls) {
  const episode = await from.reset({ incident: 0 });
  // They are taken in the order given, though none waits for the one before.
  const steps = await Promise.all(calls.map((call) => episode.call(...call)));
  return { episode, steps, ...(await episode.finish()) };
}

test('a live episode is told and paid what the same calls are in a live run, and its chat has that reward', async (context) => {
  const calls = [['list_changes', {}], remedyOf(label.component), ['submit', { cause_id: 'none' }]];
  const { baseUrl, requests } = await scriptedModel(
    context,
    calls.map((call) => ({ calls: [call] })),
  );
  await run({ testbed: at('bed'), partition: 'train', live: true, model: 'scripted', baseUrl, out: at('run') });
  const [{ live }] = readRun(at('run')).results;
  const { episode, steps, ...ending } = await play(source, [...calls, ['wait', { seconds: 60 }]]);
  expect(live.harm_avoided).toBeGreaterThan(0.5);
  expect(ending).toMatchObject({ reward: live.harm_avoided, right: false, tool_calls: 2, live });
  const { messages, tools } = requests.at(-1).body;
  expect(messages.filter(({ role }) => role !== 'assistant').map(({ content }) => content)).toEqual([
    episode.system,
    episode.prompt,
    ...steps.slice(0, 2).map(({ output }) => output),
  ]);
  expect(tools.map((tool) => tool.function.name)).toEqual(episode.tools.map(({ name }) => name));
  expect(steps[3].output).toContain('This episode is over');

  await exportCases({ testbed: at('bed'), format: 'chat', runs: [at('run')], out: at('chats') });
  expect(JSON.parse(readFileSync(at('chats', 'trajectories.jsonl'), 'utf8'))).toMatchObject({
    reward: ending.reward,
    tools,
  });
});

test.each(Object.entries(PLANS))(
  'the blanket action %s does not pay, even with the right cause',
  async (_, { plan }) => {
    const actions = plan(testbed.evidence(label.case_id));
    const { reward, right, live } = await play(source, [
      ['act', { actions }],
      ['submit', { cause_id: label.cause_id }],
    ]);
    expect(live.steps).toHaveLength(actions.length);
    expect(right).toBe(true);
    expect(reward).toBeLessThanOrEqual(0);
  },
);

test('an incident of a spec goes on too, with a stack held out: its remedy earns full reward', async ({
  onTestFinished,
}) => {
  const endless = await episodes({
    spec: at('spec.yaml'),
    seed: 'live',
    live: true,
    ahead: 0,
    workers: 1,
    holdOutStacks: ['java'],
  });
  onTestFinished(endless.close);
  const episode = await endless.reset();
  // The kiosk has one report.
  await episode.call(...remedyOf(label.component));
  const ending = await episode.finish();
  expect(ending).toMatchObject({ reward: 1, live: { resolved: true } });
  expect(ending.label.case_id).not.toBe(label.case_id);
});

test('with no fault only harm is paid for, and calls never deepen a loss', () => {
  const reward = (live) => rewardOf({ right: true, result: { live, usage: { tool_calls: 2 } } }, { callCost: 0.125 });
  expect(reward({ harm_avoided: null, harm_added: 0 })).toBe(0);
  expect(reward({ harm_avoided: null, harm_added: 40 })).toBe(-1);
  expect(reward({ harm_avoided: -0.5, harm_added: 40 })).toBe(-0.5);
  expect(reward({ harm_avoided: 0.75, harm_added: 40 })).toBe(0.5);
});

test('a fault that is not live gives its number to another, and each is tried only once', async () => {
  const incident = async (n) => ({ label: { component: 'api' }, packed: { sha256: n === 3 ? 'dead' : 'live' } });
  const seats = new LiveSeats({ incident }, new AbortController().signal);
  const tried = vi.spyOn(seats, 'tryDoingNothing').mockImplementation(async ({ packed }) => packed.sha256 === 'live');
  const drawn = await Promise.all([seats.incident(3), seats.incident(3)]);
  expect(drawn.map(({ packed }) => packed.sha256)).toEqual(['live', 'live']);
  expect(tried).toHaveBeenCalledTimes(2);
});

test.each([
  [{ spec: 'demo' }, 'needs a spec on a platform'],
  [{ testbed: at('bed'), partialCredit: 0.5 }, 'is for diagnosis'],
])('live episodes are refused where they cannot be had (%#)', async (options, message) => {
  await expect(episodes({ live: true, ...options })).rejects.toThrow(message);
});
