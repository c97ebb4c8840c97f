import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { exportCases } from '../../api/export.js';
import { listFiles } from '../../contract/integrity.js';
import { importImage } from '../fixtures/host-image.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { needs, TRAINERS, testWith } from '../fixtures/needs.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();
const labels = writeMadeUpTestbed(at('bed'), { perCategory: 3 });
const { case_id, cause_id } = labels.find(
  ({ fault, partition }) => fault === 'memory-leak' && partition === 'validation',
);
const exporting = (name, options) => exportCases({ testbed: at('bed'), format: 'harbor', out: at(name), ...options });
const summary = await exporting('tasks', { partialCredit: 0.5, holdOutFaults: ['cpu-throttling'] });

test('secret and held-out cases get no task, and only the verifier and the solution tell one label from another', () => {
  expect(summary).toMatchObject({ cases: 2, test_labels: 0 });
  expect(summary.left_out).toContainEqual({ reason: 'it is held out', cases: 1 });
  const ids = readdirSync(at('tasks')).filter((name) => existsSync(at('tasks', name, 'task.toml')));
  const [one, other] = ids.map((id) =>
    listFiles(at('tasks', id))
      .filter((path) => !/^(tests|solution|environment\/case)\//.test(path))
      .map((path) => [path, readFileSync(at('tasks', id, path), 'utf8').replaceAll(id, '')]),
  );
  expect(one.map(([path]) => path)).toEqual(['environment/Dockerfile', 'instruction.md', 'task.toml']);
  expect(one).toEqual(other);
  expect(listFiles(at('tasks', case_id, 'environment', 'case'))).toEqual(
    listFiles(at('bed', 'public', 'cases', case_id)),
  );
});

test("a task's verifier reads an answer as a run does, and pays nothing for a list or a link", async () => {
  const inTask = (...parts) => at('tasks', case_id, ...parts);
  async function reward(write) {
    rmSync(at('answer'), { force: true });
    write(at('answer'));
    await execa(process.execPath, [
      inTask('tests', 'verify.cjs'),
      inTask('tests', 'key.json'),
      at('answer'),
      at('reward'),
    ]);
    return Number.parseFloat(readFileSync(at('reward'), 'utf8'));
  }
  const saying = (text) => reward((path) => writeFileSync(path, text));
  expect(await saying(`\uFEFF"${cause_id.toUpperCase()}"\r\n`)).toBe(1);
  expect(await saying(JSON.stringify({ cause_id: 'web/cpu-throttling' }))).toBe(0.5);
  expect(await saying(JSON.stringify({ cause_id: 'none', ranked: [cause_id] }))).toBe(0);
  expect(await saying(`none, ${cause_id}`)).toBe(0);
  expect(await reward((path) => symlinkSync(inTask('solution', 'answer.txt'), path))).toBe(0);
});

testWith(needs.trainers(), needs.docker())(
  'in Harbor, the oracle earns full reward and an idle agent none, and the agent has the evidence and no key',
  async ({ onTestFinished }) => {
    const image = `faultbed-test-harbor:${process.pid}`;
    const names = ['bash', 'sh', 'sleep', 'gzip', 'cp', 'mkdir', 'chmod', 'chown', 'rm', 'find', 'ls', 'tar'];
    const programs = Object.fromEntries(names.map((name) => [name, `/bin/${name}`]));
    mkdirSync(at('image', 'etc'), { recursive: true });
    writeFileSync(at('image', 'etc', 'passwd'), 'root:x:0:0::/:/bin/bash\n');
    importImage(image, at('image'), { ...programs, node: process.execPath });
    onTestFinished(() => execa('docker', ['rmi', image], { reject: false }));
    vi.stubEnv('FAULTBED_NODE_IMAGE', image);
    await exporting('one', { cases: [case_id] });
    const solve = at('one', case_id, 'solution', 'solve.sh');
    writeFileSync(solve, `${readFileSync(solve, 'utf8')}find / -xdev -name key.json -o -name metrics.csv\n`);

    const job = { jobs_dir: at('jobs'), job_name: 'job', datasets: [{ path: at('one') }] };
    writeFileSync(at('job.json'), JSON.stringify({ ...job, agents: [{ name: 'oracle' }, { name: 'nop' }] }));
    const env = { HOME: at('.'), DOCKER_CONFIG: join(TRAINERS, 'docker'), DOCKER_BUILDKIT: '0', HARBOR_TELEMETRY: '0' };
    await execa(join(TRAINERS, 'harbor', 'bin', 'harbor'), ['run', '--config', at('job.json'), '--quiet'], { env });

    const trials = listFiles(at('jobs', 'job')).filter((path) => /^[^/]+\/result\.json$/.test(path));
    const results = trials.map((path) => JSON.parse(readFileSync(at('jobs', 'job', path), 'utf8')));
    expect(results.map(({ exception_info }) => exception_info)).toEqual([null, null]);
    const rewards = results.map(({ agent_info, verifier_result }) => [agent_info.name, verifier_result.rewards.reward]);
    expect(Object.fromEntries(rewards)).toEqual({ oracle: 1, nop: 0 });
    const { trial_name } = results.find(({ agent_info }) => agent_info.name === 'oracle');
    expect(readFileSync(at('jobs', 'job', trial_name, 'agent', 'oracle.txt'), 'utf8').trim()).toBe('/case/metrics.csv');
  },
);
