import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { InputError } from '../../contract/errors.js';
import { isFolder } from '../../contract/folders.js';
import { onLifeline } from './lifeline.js';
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

const APPARMOR_SWITCH = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';
const APPARMOR_PROFILE = 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }';

/** How to allow bubblewrap where AppArmor denies it user namespaces, as on Ubuntu 24.04. It ends with a new line. */
export function appArmorRemedy(switchFile = APPARMOR_SWITCH): string {
  if (!existsSync(switchFile) || readFileSync(switchFile, 'utf8').trim() !== '1') return '';
  return `AppArmor restricts user namespaces here. With the "bubblewrap" package installed, allow it them:
  echo '${APPARMOR_PROFILE}' | sudo tee /etc/apparmor.d/bwrap
  sudo apparmor_parser -r /etc/apparmor.d/bwrap
`;
}

export function bubblewrap({ mounts, links, covered }: View): Sandbox {
  const files = [
    ...['--tmpfs', '/tmp', '--dir', homedir()],
    ...mounts.flatMap(([path, source]) => ['--ro-bind', source, path]),
    ...links.flatMap(([path, target]) => ['--symlink', target, path]),
    ...covered.flatMap((path) => (isFolder(path) ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path])),
  ];
  const scratch = ['/', '/tmp', '/dev', ...covered.filter(isFolder)];
  return async ({ command, folder, cwd, env, protocol, signal }) => {
    const network = protocol.network ? ['--share-net'] : [];
    const place = ['--bind', folder, folder, '--chdir', cwd];
    const args = ['bwrap', ...files, ...CONFINEMENT, ...network, ...place, '/bin/sh', '-c', command];
    // --die-with-parent takes hold only some way into the start, and misses a death before that.
    const options = { env: { ...basicVariables(), ...env }, protocol, signal, lifeline: true, scratch };
    const ending = await supervise('/bin/sh', onLifeline(args), options);
    if (ending.exitCode === 1 && ending.stderr.startsWith('bwrap: ')) {
      throw new InputError(`The sandbox could not be set up. ${ending.stderr}Use --sandbox docker or --sandbox none.`);
    }
    return ending;
  };
}
