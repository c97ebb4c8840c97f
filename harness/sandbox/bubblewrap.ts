import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { InputError } from '../../contract/errors.js';
import { basicVariables, type Sandbox } from './sandbox.js';
import { supervise } from './supervise.js';
import type { View } from './view.js';

/** Without dropping its capabilities, an agent started by root could lift the covers off the testbed. */
const CONFINEMENT = ['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL', '--proc', '/proc', '--dev', '/dev'];

export const SYSTEM_PATHS = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc', '/nix/store'],
  ...['/run/systemd/resolve', '/run/resolvconf', '/run/NetworkManager/resolv.conf', '/mnt/wsl/resolv.conf'],
  '/sys/devices/system/cpu',
];

/** Why bubblewrap cannot be used here, or nothing if it can. */
export function bubblewrapProblem(): string | undefined {
  if (process.platform !== 'linux') return 'bubblewrap runs only on Linux';
  const trial = spawnSync('bwrap', ['--ro-bind', '/', '/', ...CONFINEMENT, '/bin/sh', '-c', ':'], { encoding: 'utf8' });
  if (trial.error) return 'bubblewrap is not installed';
  return trial.status === 0 ? undefined : `bubblewrap does not work here (${trial.stderr.trim()})`;
}

export function bubblewrap({ shown, links, covered }: View): Sandbox {
  const mounts = [
    ...['--tmpfs', '/tmp', '--dir', homedir()],
    ...shown.flatMap((path) => ['--ro-bind', path, path]),
    ...links.flatMap(([path, target]) => ['--symlink', target, path]),
    ...covered.flatMap((dir) => ['--tmpfs', dir]),
  ];
  return async ({ command, folder, cwd, env, protocol, signal }) => {
    const network = protocol.network ? ['--share-net'] : [];
    const place = ['--bind', folder, folder, '--chdir', cwd];
    const args = [...mounts, ...CONFINEMENT, ...network, ...place, '/bin/sh', '-c', command];
    const ending = await supervise('bwrap', args, { env: { ...basicVariables(), ...env }, protocol, signal });
    if (ending.exitCode === 1 && ending.stderr.startsWith('bwrap: ')) {
      throw new InputError(`The sandbox could not be set up. ${ending.stderr}Use --sandbox docker or --sandbox none.`);
    }
    return ending;
  };
}
