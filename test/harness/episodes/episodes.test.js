import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { afterAll, expect, test } from 'vitest';
import { episodes, run } from '../../../api/index.js';
import { openMarkedRun } from '../../../api/marked-runs.js';
import { readAttempt } from '../../../contract/attempt.js';
import { readStoredFile } from '../../../contract/evidence.js';
import { writeJsonLines } from '../../../contract/json-files.js';
import { PublicTestbed } from '../../../contract/testbed.js';
import { EvidenceCache } from '../../../harness/episodes/evidence-cache.js';
import { writeMadeUpTestbed } from '../../fixtures/made-up-testbed.js';
import { scriptedModel } from '../../fixtures/scripted-model.js';
import { workspace } from '../../fixtures/workspace.js';

const at = workspace();
const labels = writeMadeUpTestbed(at('bed'), { perCategory: 9, limits: { max_tool_calls: 4 } });
const open = labels.filter(({ partition }) => partition === 'validation');
const opened = [];
afterAll(() => Promise.all(opened.map((one) => one.close())));

async function from(options) {
  opened.push(await episodes({ testbed: at('bed'), partition: 'validation', workers: 1, ...options }));
  return opened.at(-1);
}

const plain = await from();
const paying = await from({ partialCredit: 0.25, callCost: 0.125 });

async function play(source, request, calls = [], lastWords = undefined) {
  const episode = await source.reset(request);
  const steps = [];
  for (const [name, input] of calls) steps.push(await episode.call(name, input));
  return { episode, steps, ...(await episode.finish(lastWords)) };
}

const pass = (source, policy = () => [], count = open.length) =>
  Promise.all(Array.from({ length: count }, (_, incident) => play(source, { incident }, ...policy(incident))));
const drawn = (await pass(plain)).map(({ label }) => label);
const idsOf = (some) => some.map(({ case_id }) => case_id).sort();
const submit = (cause_id, more) => ['submit', { cause_id, ...more }];
const total = (endings) => endings.reduce((sum, { reward }) => sum + reward, 0);
const faulty = drawn.findIndex(({ fault }) => fault === 'memory-leak');
const { cause_id: cause, component } = drawn[faulty];
const LOOK = ['get_topology', {}];

test('each pass has every open case once, in an order that the seed fixes', async () => {
  const two = (await pass(plain, undefined, 2 * open.length)).map(({ label }) => label);
  expect(two.slice(0, open.length)).toEqual(drawn);
  expect(idsOf(drawn)).toEqual(idsOf(open));
  expect(idsOf(two.slice(open.length))).toEqual(idsOf(open));
  expect(two.slice(open.length)).not.toEqual(drawn);
  expect((await pass(await from({ seed: 'other' }))).map(({ label }) => label)).not.toEqual(drawn);
});

test('a reset with no number takes the next incident of its difficulty', async () => {
  const hard = [];
  for (let i = 0; i < 3; i++) hard.push(await play(plain, { difficulty: 'hard' }));
  expect(hard.map(({ episode }) => episode.incident)).toEqual([0, 1, 2]);
  expect(idsOf(hard.map(({ label }) => label))).toEqual(idsOf(open.filter(({ difficulty }) => difficulty === 'hard')));
});

test('rollouts that share an incident see the same evidence, and are counted and rewarded apart', async () => {
  const logs = ['query_metrics', { component, metric: 'memory_mb' }];
  const [one, other] = await Promise.all([
    play(plain, { incident: faulty }, [logs, LOOK, submit(cause)]),
    play(plain, { incident: faulty }, [logs, submit('none')]),
  ]);
  expect(one.steps[0]).toEqual({ output: other.steps[0].output, is_error: false, done: false });
  expect([one, other]).toMatchObject([
    { reward: 1, tool_calls: 2 },
    { reward: 0, tool_calls: 1 },
  ]);
});

test('the same calls get the same prompts, replies and marks as in a run', async (context) => {
  const plays = [
    [[LOOK, ['no_such_tool', {}], submit('web/hang'), submit(cause.toUpperCase())]],
    [[submit('none', { ranked: [cause] })]],
    [[LOOK], `I think so.\n${cause}`],
    [[], `${cause} or none`],
    [[LOOK, LOOK, LOOK, LOOK, LOOK], cause],
  ];
  const steps = plays.flatMap(([calls, text], i) => [
    ...calls.map((call) => ({ calls: [call] })),
    ...(text && i < 4 ? [{ text }] : []),
  ]);
  const { baseUrl, requests } = await scriptedModel(context, steps);
  const { case_id } = drawn[faulty];
  const options = { model: 'scripted', baseUrl, cases: [case_id], protocol: { repeats: plays.length }, workers: 1 };
  await run({ testbed: at('bed'), out: at('run'), ...options });
  const { attempts } = (await openMarkedRun(at('run'), {})).cases[0];
  const inRun = attempts.map(({ right, result: { status, cause_id, usage, repeat } }) => ({
    right,
    status,
    cause_id,
    tool_calls: usage.tool_calls,
    outputs: readAttempt(at('run'), case_id, repeat).transcript.flatMap(({ output }) => output ?? []),
  }));
  const played = await Promise.all(plays.map((one) => play(plain, { incident: faulty }, ...one)));
  // A run makes its repeats in an order of its own.
  expect(inRun).toHaveLength(plays.length);
  for (const { right, status, cause_id, tool_calls, steps } of played)
    expect(inRun).toContainEqual({ right, status, cause_id, tool_calls, outputs: steps.map(({ output }) => output) });
  expect(played.map(({ status, reward }) => `${status} ${reward}`)).toEqual([
    'answered 1',
    'answered 0',
    'answered 1',
    'invalid 0',
    'limit 0',
  ]);
  const { system, prompt, tools } = played[0].episode;
  expect(requests[0].body.messages.map(({ content }) => content)).toEqual([system, prompt]);
  expect(requests[0].body.tools.map((tool) => tool.function.parameters)).toEqual(tools.map((tool) => tool.inputSchema));
});

test('nothing before the finish tells a right answer from a wrong one, or one incident from another', async () => {
  const endings = await pass(plain, () => [[submit(cause)]]);
  const seen = endings.map(({ episode: { id, incident, ...opening }, steps }) => JSON.stringify([opening, steps]));
  expect(new Set(endings.map(({ right }) => right)).size).toBe(2);
  expect(new Set(seen).size).toBe(1);
});

test('the oracle earns everything, an idle agent nothing, and a constant answer only the cases that have it', async () => {
  expect(total(await pass(plain, (n) => [[submit(drawn[n].cause_id)]]))).toBe(open.length);
  expect(total(await pass(paying))).toBe(0);
  expect(total(await pass(paying, () => [[submit('none')]]))).toBe(3);
  expect(total(await pass(plain, () => [[submit(cause)]]))).toBe(1);
});

test('a list of guesses earns no more than its first, however it is given', async () => {
  const all = new PublicTestbed(at('bed')).evidence(drawn[faulty].case_id).task.allowed_causes;
  expect(all[0]).toBe('none');
  const lists = [
    [[submit('none', { ranked: [cause, ...all] })]],
    [['none', cause].map((guess) => submit(guess))],
    [[submit(all.join(', '))]],
    [[submit('none')], cause],
    [[], all.join(' or ')],
    [[], JSON.stringify(all)],
  ];
  for (const list of lists) expect((await play(paying, { incident: faulty }, ...list)).reward).toBe(0);
});

test('partial credit is for the right entity, and calls use up a gain but never make a loss', async () => {
  const reward = async (...calls) => (await play(paying, { incident: faulty }, calls)).reward;
  const near = submit(`${component}/cpu-throttling`);
  expect(await reward(near)).toBe(0.25);
  expect(await reward(LOOK, near)).toBe(0.125);
  expect(await reward(LOOK, LOOK, LOOK, near)).toBe(0);
  expect(await reward(LOOK, LOOK, submit(cause))).toBe(0.75);
  expect(await reward(LOOK, submit(`${component === 'web' ? 'api' : 'web'}/memory-leak`))).toBe(0);
  expect((await play(plain, { incident: faulty }, [near])).reward).toBe(0);
});

test('arguments may be JSON text, and those that cannot be read are counted and explained', async () => {
  const deep = `${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`;
  const given = ['{"component": "api"}', '{"component', deep];
  const { steps, tool_calls } = await play(
    plain,
    {},
    given.map((text) => ['get_topology', text]),
  );
  expect(steps.map(({ is_error }) => is_error)).toEqual([false, true, true]);
  expect(steps[1].output).toContain('must be a JSON object');
  expect(tool_calls).toBe(3);
});

test('episodes are bounded, and one that is finished or idle gives up its place', async () => {
  const two = await from({ maxEpisodes: 2 });
  const [first, , third] = await Promise.allSettled([two.reset(), two.reset(), two.reset()]);
  expect(third.reason.message).toContain('2 episodes are open');
  await first.value.finish();
  await expect(first.value.call(...LOOK)).rejects.toThrow('No such episode');
  await two.reset();

  const brief = await from({ maxEpisodes: 1, idleTimeoutS: 0.01 });
  const idle = await brief.reset();
  await setTimeout(20);
  await expect(idle.finish()).rejects.toThrow('no call for 0.01 s');
  // The thread's start takes far longer than the timeout, and a call in flight is not idleness.
  const busy = await (await from({ idleTimeoutS: 0.01 })).reset();
  await busy.call(...LOOK);
  expect((await busy.finish()).tool_calls).toBe(1);
  await brief.reset();
});

test('a held-out fault, and a family that is secret in a release, are never drawn from a testbed', async () => {
  cpSync(at('bed'), at('release'), { recursive: true });
  const secret = open.find(({ fault }) => fault === 'cpu-throttling');
  const moved = labels.map((label) => (label === secret ? { ...label, partition: 'holdout' } : label));
  writeJsonLines(at('release', 'hidden', 'labels.jsonl'), moved);
  const source = await from({ holdOutFaults: ['memory-leak'], holdOutReleases: [at('release')] });
  const seen = new Set((await pass(source)).map(({ label }) => label.case_id));
  expect([...seen].sort()).toEqual(idsOf(open.filter((label) => label !== secret && label.fault !== 'memory-leak')));
});

test('a known name that holds nothing out gets a notice', async () => {
  const notices = [];
  const held = { holdOutSystems: ['shop'], holdOutFaults: ['memory-leak', 'hang'] };
  await from({ ...held, onNotice: (notice) => notices.push(notice) });
  expect(notices.filter((notice) => notice.includes('holds nothing out'))).toEqual([
    '--hold-out-system shop holds nothing out. The systems here are: made-up.',
    expect.stringContaining('--hold-out-fault hang'),
  ]);
});

test('the public half is enough, and a case that was altered is refused', async () => {
  cpSync(at('bed', 'public'), at('copy'), { recursive: true });
  writeFileSync(at('copy', 'cases', drawn[1].case_id, 'changes.jsonl'), '');
  rmSync(at('copy', 'cases', drawn[2].case_id), { recursive: true });
  const copy = await from({ testbed: at('copy'), maxEpisodes: 1 });
  await expect(copy.reset({ incident: 1 })).rejects.toThrow('has been altered');
  await expect(copy.reset({ incident: 2 })).rejects.toThrow('no such file');
  expect((await play(copy, { incident: 0 })).label).toEqual(drawn[0]);
});

test.each([
  [{ partition: 'test' }, 'never "test"'],
  [{ partition: undefined }, 'has no train cases. Add --partition validation'],
  [{ spec: 'demo' }, 'Give one of the two'],
  [{ holdOutFaults: ['memory-leek'] }, 'Did you mean "memory-leak"?'],
  [{ holdOutFaults: 'memory-leak' }, 'holdOutFaults'],
  [{ holdOutSystems: ['made-up'] }, 'every validation case is held out'],
  [{ holdOutStacks: ['java'] }, 'needs --spec'],
  [{ holdOutReleases: [at('copy')] }, 'secret families are not known'],
  [{ partialCredit: 1 }, 'from 0 to below 1'],
  [{ callCost: -0.1 }, 'from 0 to below 1'],
  [{ idleTimeoutS: 1e9 }, 'idleTimeoutS'],
])('%j is refused', async (options, message) => {
  await expect(from(options)).rejects.toThrow(message);
});

test('parsed evidence is shared while it fits, and is parsed again once it has been dropped', () => {
  const testbed = new PublicTestbed(at('bed'));
  const cache = new EvidenceCache(1000);
  const of = ({ case_id }) =>
    cache.evidence(case_id, case_id, (file) => readStoredFile(testbed.caseDir(case_id), file));
  const { metrics } = of(open[0]);
  expect(of(open[0]).metrics).toBe(metrics);
  for (const label of open.slice(1)) expect(of(label).metrics).not.toEqual(metrics);
  expect(of(open[0]).metrics).not.toBe(metrics);
  expect(of(open[0]).metrics).toEqual(metrics);
});
