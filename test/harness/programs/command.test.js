import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { EVIDENCE_FILES } from '../../../contract/evidence.js';
import { readRun } from '../../../contract/run.js';
import { anchorFiles } from '../../../harness/programs/command-line.js';
import { allText, trialRuns } from '../../fixtures/trial-runs.js';

const { at, newOut, runWith, attemptWith, write } = trialRuns();
afterEach(() => vi.unstubAllEnvs());

test('each attempt starts in a fresh folder that holds the six files and nothing else', async () => {
  const { dir, results } = await runWith({
    command: 'ls -A | xargs; touch mark; echo none',
    limit: 1,
    protocol: { repeats: 2 },
    workers: 1,
  });
  expect(results).toHaveLength(2);
  expect(allText(dir).match(/"output":"[^\\]*/g)).toEqual(
    Array(2).fill(`"output":"${EVIDENCE_FILES.toSorted().join(' ')}`),
  );
});

test('the folder is removed, unless it is to be kept', async () => {
  const command = 'pwd >&2; echo none';
  expect(existsSync((await attemptWith({ command })).stderr.trim())).toBe(false);
  const { kept_folder } = await attemptWith({ command, keep: true });
  expect(readdirSync(join(kept_folder, 'case'))).toHaveLength(6);
  rmSync(kept_folder, { recursive: true });
});

test("words that name the project's files are anchored, and no others", () => {
  for (const name of ['my agent.py', 'conf.yaml', 'task.json', 'out.txt', 'test']) write(`my project/${name}`, '');
  const base = at('my project');
  expect(anchorFiles('test "my agent.py" --config=conf.yaml task.json other.py > out.txt', [base]).command).toBe(
    `test '${base}/my agent.py' --config='${base}/conf.yaml' task.json other.py > out.txt`,
  );
});

test("a program's transcript is kept, with a note for a line that is not in the format", async () => {
  const event = { type: 'message', role: 'assistant', text: 'Hm.' };
  const { transcript } = await attemptWith({
    command: `printf '%s\\n' '${JSON.stringify(event)}' oops > "$FAULTBED_TRANSCRIPT"; echo none`,
  });
  expect(transcript).toEqual([event, { type: 'note', text: expect.stringContaining('line 2') }]);
});

test('a transcript that is a link is not followed', async () => {
  const { transcript } = await attemptWith({
    command: `ln -s ${at('testbed/hidden/labels.jsonl')} "$FAULTBED_TRANSCRIPT"; echo none`,
  });
  expect(transcript).toEqual([{ type: 'note', text: expect.stringContaining('left out') }]);
});

test('only named variables are passed, and no key reaches a saved file', async () => {
  vi.stubEnv('MY_LOGIN', 'open-sesame-1');
  vi.stubEnv('MY_OTHER', 'not-for-agents');
  const command = `API_KEY=typed-key-12345; echo "$API_KEY $MY_LOGIN <$MY_OTHER>" | tee "$FAULTBED_TRANSCRIPT" >&2; echo $MY_LOGIN`;
  const { dir } = await runWith({ command, env: ['MY_LOGIN'], limit: 1 });
  expect(allText(dir)).toContain('[key] [MY_LOGIN] <>');
  expect(allText(dir)).not.toMatch(/open-sesame|typed-key/);
});

test('a key that is cut in two by a limit is not saved in part', async () => {
  vi.stubEnv('MY_LOGIN', 'a-long-made-up-key-0123456789');
  const { output } = await attemptWith({
    command: 'echo $MY_LOGIN',
    env: ['MY_LOGIN'],
    protocol: { max_output_bytes: 20 },
  });
  expect(output).toBe('[MY_LOGIN]');
});

test('exit code 75 is retried in a fresh folder, and then left as a gap', async () => {
  const protocol = { infrastructure_retries: 1 };
  const { result, retries } = await attemptWith({ command: 'test -e mark && exit 1; touch mark; exit 75', protocol });
  expect(result.status).toBe('infrastructure');
  expect(retries).toHaveLength(1);
});

test('an answer does not count if the program then fails', async () => {
  const { result, exit_code } = await attemptWith({ command: 'echo none; echo Broken. >&2; exit 3' });
  expect(result).toMatchObject({ status: 'crashed', cause_id: null, error: 'Exit code 3.\nBroken.' });
  expect(exit_code).toBe(3);
});

test('a missing program stops the run', async () => {
  const out = newOut();
  await expect(runWith({ command: 'no-such-program --go', out })).rejects.toThrow(/missing.*no-such-program/s);
  expect(readRun(out).results).toEqual([]);
});

test('a run will not resume if a file of the agent has changed, but will if one has only been added', async () => {
  const options = { command: `sh ${write('agent/main.sh', 'echo none')}`, limit: 1, out: newOut() };
  write('agent/lib/rules.py', 'A = 1');
  await runWith(options);
  write('agent/plot.py', '');
  expect((await runWith(options)).summary.executed).toBe(0);
  write('agent/lib/rules.py', 'A = 2');
  await expect(runWith(options)).rejects.toThrow("the agent's files have changed (lib/rules.py)");
});

test('with no sandbox the run goes on, with a warning and a mark', async () => {
  vi.stubEnv('PATH', at('nothing'));
  const onNotice = vi.fn();
  const { record, results } = await runWith({ command: 'echo none', limit: 1, onNotice });
  expect(onNotice).toHaveBeenCalledWith(expect.stringContaining('unisolated'));
  expect([record.isolation, results[0].status]).toEqual(['none', 'answered']);
  await expect(runWith({ command: 'echo none', sandbox: 'bubblewrap' })).rejects.toThrow('--sandbox: bubblewrap');
});
