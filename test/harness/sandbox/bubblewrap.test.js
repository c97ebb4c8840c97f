import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { packagePath } from '../../../contract/package.js';
import { appArmorRemedy } from '../../../harness/sandbox/bubblewrap.js';
import { needs, testWith } from '../../fixtures/needs.js';
import { background, until } from '../../fixtures/redis-server.js';
import { trialRuns } from '../../fixtures/trial-runs.js';
import { BIN, faultbed } from '../../fixtures/workspace.js';

const { at, testbed, newOut, attemptWith, write } = trialRuns();
const sandboxed = testWith(needs.bubblewrap());
const protocol = { max_memory_mb: 100 };
const isRunning = (pid) => /^[^Z]/.test(execaSync('ps', ['-o', 'stat=', '-p', pid], { reject: false }).stdout);

for (const dir of ['/tmp', '$HOME', '/dev/shm', '']) {
  sandboxed(`files in ${dir || '/'} count as memory`, async () => {
    const { result } = await attemptWith({ command: `head -c 150M /dev/zero > ${dir}/held; sleep 100`, protocol });
    expect(result).toMatchObject({ status: 'limit', error: expect.stringContaining('memory') });
  });
}

testWith(needs.bubblewrap(), needs.python('mmap'))('shared memory counts', async () => {
  const script =
    'import mmap, time; m = mmap.mmap(-1, 150 << 20); [m.write(bytes(1 << 20)) for _ in range(150)]; time.sleep(100)';
  expect((await attemptWith({ command: `python3 -c '${script}'`, protocol })).result.status).toBe('limit');
});

sandboxed('files within the limit are counted once, however many processes see them', async () => {
  const command = 'head -c 60M /dev/zero > /tmp/held; sleep 1 | sleep 1 | sleep 1; echo none';
  expect((await attemptWith({ command, protocol })).result.status).toBe('answered');
});

sandboxed('a kill while the sandbox starts leaves no agent, and the next run sweeps its folders', async (context) => {
  const real = execaSync('sh', ['-c', 'command -v bwrap']).stdout;
  // It starts only once Faultbed has gone, which is too late for --die-with-parent.
  const wait = `echo $$ > ${at('pid.new')}; mv ${at('pid.new')} ${at('pid')}; while kill -0 $PPID 2>&-; do sleep 0.1; done`;
  write('slow/bin/bwrap', `#!/bin/sh\ncase "$*" in *--chdir*) ${wait};; esac\nexec ${real} "$@"`, 0o755);
  mkdirSync(at('tmp'));
  const args = (command) => ['run', testbed, '--command', command, '--limit', '1', '--out', newOut()];
  const env = { TMPDIR: at('tmp'), PATH: `${at('slow/bin')}${delimiter}${process.env.PATH}` };
  const killed = background(context, process.execPath, [BIN, ...args('sleep 300')], { env });
  await until(() => expect(existsSync(at('pid'))).toBe(true));
  await killed.kill();
  await until(() => expect(isRunning(readFileSync(at('pid'), 'utf8').trim())).toBe(false));

  const litter = () => readdirSync(at('tmp')).flatMap((name) => /^faultbed-([a-z]+)/.exec(name)?.[1] ?? []);
  expect(litter()).toEqual(['attempt', 'view']);
  const readOnly = 'mkdir -p cache/a; chmod 500 cache; echo none';
  await faultbed(args(readOnly), { env: { TMPDIR: at('tmp') } });
  expect(litter()).toEqual([]);
});

test('where AppArmor restricts user namespaces, the remedy is that of the docs and the example workflow', () => {
  expect([appArmorRemedy(at('no-switch')), appArmorRemedy(write('off', '0\n'))]).toEqual(['', '']);
  const [, ...commands] = appArmorRemedy(write('on', '1\n')).trim().split(/\n\s*/);
  expect(commands).toHaveLength(2);
  for (const file of ['docs/runs.md', 'examples/ci/github-workflow.yml']) {
    for (const command of commands) expect(readFileSync(packagePath(file), 'utf8')).toContain(command);
  }
});
