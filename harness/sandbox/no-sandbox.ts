import { basicVariables, type Sandbox } from './sandbox.js';
import { supervise } from './supervise.js';

/** Descriptor 3 closes when Faultbed ends, even by `kill -9`, and the agent's process group then goes too. */
const WATCHED = '( { read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 & ); exec /bin/sh -c "$0" 3<&-';

export const noSandbox: Sandbox = ({ command, cwd, env, protocol, signal }) => {
  const options = { cwd, env: { ...basicVariables(), ...env }, protocol, signal };
  return process.platform === 'win32'
    ? supervise(command, [], { ...options, shell: true })
    : supervise('/bin/sh', ['-c', WATCHED, command], { ...options, lifeline: true });
};
