import { onLifeline } from './lifeline.js';
import { basicVariables, type Sandbox } from './sandbox.js';
import { supervise } from './supervise.js';

export const noSandbox: Sandbox = ({ command, cwd, env, protocol, signal }) => {
  const options = { cwd, env: { ...basicVariables(), ...env }, protocol, signal };
  return process.platform === 'win32'
    ? supervise(command, [], { ...options, shell: true })
    : supervise('/bin/sh', onLifeline(['/bin/sh', '-c', command]), { ...options, lifeline: true });
};
