import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { compare, generate, leaderboard, run, score } from '../../../api/index.js';
import { readAttempt } from '../../../contract/attempt.js';
import { readRun } from '../../../contract/run.js';
import { HiddenTestbed, PublicTestbed } from '../../../contract/testbed.js';
import { needs, PYTHON, testWith } from '../../fixtures/needs.js';
import { scriptedModel } from '../../fixtures/scripted-model.js';
import { useCache } from '../../fixtures/served-case.js';
import { BIN, faultbed, workspace } from '../../fixtures/workspace.js';

const at = workspace();
useCache(at);
const testbed = at('testbed');
writeFileSync(at('spec.yaml'), 'extends: fidelity-platform\ncases: 3\ncategories: { configuration: 2, none: 1 }\n');
await generate({ spec: at('spec.yaml'), seed: 'live', out: testbed, workers: 1 });
const labels = new HiddenTestbed(new PublicTestbed(testbed)).labels();
const { case_id, cause_id, change } = labels.find((label) => label.change);
const ROLL_BACK = { do: 'roll-back', target: change };

const made = new Map();
/** Runs an agent live, once for each name. */
function live(name, options) {
  const out = at(name);
  if (!made.has(name))
    made.set(
      name,
      run({ testbed, out, live: true, workers: 1, ...options }).then(() => readRun(out)),
    );
  return made.get(name);
}
const whole = (agent) => live(agent, { agent });
const only = async (name, options) => (await live(name, { cases: [case_id], ...options })).results[0];
const file = (name, text) => {
  writeFileSync(at(name), text);
  return at(name);
};

test('the oracle avoids all the harm and is unranked, and the responder comes close from the evidence alone', async () => {
  const [oracle, responder] = [await whole('remedy'), await whole('responder')];
  const { stdout } = await faultbed(['score', oracle.dir, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    harm_avoided: { estimate: 1, high: 1 },
    resolved: { estimate: 1 },
    live: { cases: 2, left_out: 0, no_fault: { cases: 1, acted: { estimate: 0 } } },
    unranked: 'it is an oracle, which is told the remedy',
  });
  const { harm_avoided, accuracy, breakdowns } = await score({ run: responder.dir });
  expect([accuracy.estimate, harm_avoided.estimate > 0.8, harm_avoided.estimate < 1]).toEqual([1, true, true]);
  expect(breakdowns.category.map((slice) => slice.harm_avoided.estimate)).toEqual([
    expect.closeTo(harm_avoided.estimate),
    null,
  ]);
});

test('live runs are ranked and gated by the harm avoided, and never compared with plain ones', async () => {
  const [floor, responder] = [await whole('shed-all'), await whole('responder')];
  const { rows } = await leaderboard({ runs: [floor.dir, responder.dir] });
  expect(rows.map(({ name }) => name)).toEqual(['responder', 'shed-all']);
  const gate = file('gate.yaml', 'min_harm_avoided: 0.5\nmax_no_fault_harm: 10\n');
  const blocked = async (a, b) =>
    (await compare({ a: a.dir, b: b.dir, gate })).rulings.flatMap(({ rule, verdict }) =>
      verdict === 'BLOCK' ? rule : [],
    );
  expect(await blocked(responder, floor)).toEqual(expect.arrayContaining(['least harm avoided', 'harm with no fault']));
  expect(await blocked(floor, responder)).toEqual([]);
  expect((await compare({ a: floor.dir, b: responder.dir })).harm_avoided.difference.estimate).toBeGreaterThan(1);
  await run({ testbed, out: at('plain'), agent: 'none' });
  expect((await compare({ a: at('plain'), b: floor.dir })).mismatches).toMatchObject([{ field: 'protocol.live' }]);
});

test('a model acts through the tools, and its stored steps replay to its score and to no other', async (context) => {
  const { baseUrl, requests } = await scriptedModel(context, [
    {
      calls: [
        ['list_changes', {}],
        ['act', { actions: [ROLL_BACK] }],
      ],
    },
    { calls: [['submit', { cause_id }]] },
  ]);
  const result = await only('model', { model: 'scripted', baseUrl });
  expect(requests[0].body.tools.map((tool) => tool.function.name)).toEqual(
    expect.arrayContaining(['act', 'wait', 'probe']),
  );
  expect(result).toMatchObject({ cause_id, usage: { tool_calls: 2 }, live: { steps: [{ at_s: 10, ...ROLL_BACK }] } });
  expect(result.live.harm_avoided).toBeGreaterThan(0.3);
  await score({ run: at('model'), replay: true });
  const forged = { ...result, live: { ...result.live, steps: [{ at_s: 200, ...ROLL_BACK }] } };
  writeFileSync(at('model', 'results.jsonl'), `${JSON.stringify(forged)}\n`);
  await expect(score({ run: at('model'), replay: true })).rejects.toThrow(`their stored outcomes: ${case_id}.0`);
});

testWith(needs.bubblewrap())(
  'a module in a sandbox pays for each file, finds no other, and is scored though it crashes',
  async () => {
    const agent = file(
      'agent.mjs',
      `import { existsSync, readdirSync } from 'node:fs';
     export default { diagnose(incident) {
       const { id } = incident.changes.find(({ id }) => id === '${change}');
       incident.callTool('act', { actions: [{ do: 'roll-back', target: id }] });
       throw new Error([readdirSync(incident.dir), existsSync('${testbed}/hidden'), incident.present().changes.at(-1).id]);
     } };`,
    );
    const result = await only('module', {
      agent,
      sandbox: 'bubblewrap',
      protocol: { network: false },
      keepGoing: true,
    });
    expect(result).toMatchObject({ status: 'crashed', usage: { tool_calls: 3 }, live: { steps: [{ at_s: 10 }] } });
    expect(result.error).toContain('task.json,topology.json,false,op-1');
    expect(result.live.harm_avoided).toBeGreaterThan(0.3);
  },
);

testWith(needs.python('mcp'))('the official MCP client acts, and submits', async () => {
  const script = file(
    'client.py',
    `import asyncio, json, os
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

async def main():
    server = json.load(open(os.environ["FAULTBED_MCP_CONFIG"]))["mcpServers"]["faultbed"]
    async with stdio_client(StdioServerParameters(**server)) as streams, ClientSession(*streams) as session:
        await session.initialize()
        print([tool.name for tool in (await session.list_tools()).tools])
        await session.call_tool("act", {"actions": [${JSON.stringify(ROLL_BACK)}]})
        await session.call_tool("submit", {"cause_id": "${cause_id}"})

asyncio.run(main())`,
  );
  const result = await only('mcp', { command: `"${PYTHON}" "${script}"`, sandbox: 'none' });
  expect(result).toMatchObject({ cause_id, live: { steps: [{ at_s: 0, ...ROLL_BACK }] } });
  expect(readAttempt(at('mcp'), case_id, 0).output).toContain("'act', 'wait', 'probe', 'submit'");
});

test('a command that runs out of time is scored on what it had done', async () => {
  const call = JSON.stringify({ name: 'act', input: { actions: [ROLL_BACK] } });
  const command = `echo '${call}' >> "$FAULTBED_CALLS"; sleep 600`;
  const result = await only('late', { command, sandbox: 'none', protocol: { timeout_s: 3 } });
  expect(result).toMatchObject({ status: 'timeout', live: { steps: [{ at_s: 0, ...ROLL_BACK }] } });
  expect(result.live.harm_avoided).toBeGreaterThan(0.3);
});

testWith(needs.python('csv'))('the example command calls through its two files', async () => {
  const example = fileURLToPath(new URL('../../../examples/agents/flag-watcher.py', import.meta.url));
  const result = await only('command', { command: `"${PYTHON}" "${example}"`, sandbox: 'none' });
  expect(result.status).toBe('answered');
  expect(readAttempt(at('command'), case_id, 0).transcript[0]).toMatchObject({
    name: 'read_file',
    input: { file: 'changes.jsonl' },
  });
});

test('a program that asks to be started again meets the incident as it left it', async () => {
  const call = JSON.stringify({ name: 'wait', input: { seconds: 100 } });
  const command = `echo '${call}' >> "$FAULTBED_CALLS"; mkdir "${at('tried')}" && exit 75; echo none`;
  expect(await only('again', { command, sandbox: 'none' })).toMatchObject({
    status: 'answered',
    usage: { tool_calls: 2 },
  });
  expect(readAttempt(at('again'), case_id, 0).transcript.at(-1).output).toContain('400 s are left');
});

test('a command that never stops calling is ended at the limit', async () => {
  const command = `yes '{"name": "nothing"}' | head -n 100 >> "$FAULTBED_CALLS"; sleep 600`;
  const result = await only('flood', { command, sandbox: 'none', protocol: { max_tool_calls: 3 } });
  expect(result).toMatchObject({ status: 'limit', live: { harm_avoided: 0 } });
});

test("a file's actions are taken after two minutes, as a protocol of its own, and a bad one is left out", async () => {
  const actions = JSON.stringify([{ do: 'reboot' }, ROLL_BACK]).replaceAll('"', '""');
  const result = await only('answers', {
    answers: file('answers.csv', `case_id,cause_id,actions\n${case_id},${cause_id},"${actions}"\n`),
  });
  expect(readRun(at('answers')).record.protocol).toMatchObject({ live: true, act_once: true });
  expect(result).toMatchObject({ status: 'answered', live: { steps: [{ at_s: 120, ...ROLL_BACK }] } });
  expect(readAttempt(at('answers'), case_id, 0).transcript.at(-1).text).toMatch(/^Not taken. Action 1: unknown "do"/);
});

test('a killed run leaves no simulation behind, and resumes to the same outcomes', async () => {
  const args = ['run', testbed, '--live', '--agent', 'shed-all', '--workers', '1', '--out', at('killed')];
  const child = execa(process.execPath, [BIN, ...args], { reject: false });
  await vi.waitFor(() => expect(readFileSync(at('killed', 'results.jsonl'), 'utf8')).toContain('\n'), {
    timeout: 120_000,
  });
  child.kill('SIGKILL');
  // The simulation shares its standard error, which closes only when both have ended.
  await child;
  expect(readRun(at('killed')).results.length).toBeLessThan(3);
  await faultbed(args);
  const outcomes = ({ results }) => Object.fromEntries(results.map((result) => [result.case_id, result.live]));
  expect(outcomes(readRun(at('killed')))).toEqual(outcomes(await whole('shed-all')));
});

test('what cannot be run live is refused, with the reason', async () => {
  const refused = (options) =>
    expect(run({ testbed, out: at('refused'), agent: 'none', live: true, ...options })).rejects;
  await refused({ live: false, agent: 'restart-all' }).toThrow('it needs --live');
  await refused({ live: false, actOnce: true }).toThrow('--act-once applies only with --live');
  await refused({ redis: 'redis://127.0.0.1:1' }).toThrow('workers never hold the hidden half');
  cpSync(testbed, at('altered'), { recursive: true });
  cpSync(at('testbed', 'public'), at('half', 'public'), { recursive: true });
  await refused({ testbed: at('half') }).toThrow('which this copy lacks');
  const record = at('altered', 'hidden', 'cases', case_id, 'record.json');
  writeFileSync(record, readFileSync(record, 'utf8').replace('"streamKey":"', '"streamKey":"0'));
  await refused({ testbed: at('altered'), cases: [case_id] }).toThrow('again does not give its metrics');
});
