import type { Protocol } from '../../contract/benchmark.js';
import type { Ending } from './supervise.js';

export type SandboxKind = 'bubblewrap' | 'docker' | 'none';

/** One start of an agent's command. */
export interface Launch {
  command: string;
  /** The one folder of this machine that it may write to. */
  folder: string;
  cwd: string;
  /** Added to the few variables that any program needs. */
  env: Record<string, string>;
  protocol: Protocol;
  signal: AbortSignal;
}

/** Runs a command, and leaves none of its processes behind. */
export type Sandbox = (launch: Launch) => Promise<Ending>;

const BASIC_VARIABLES =
  /^(PATH|HOME|USER|LANG|LC_\w+|TZ|VIRTUAL_ENV|CONDA_PREFIX|PYENV_(ROOT|VERSION)|JAVA_HOME|(HTTPS?|NO)_PROXY|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|REQUESTS_CA_BUNDLE|SYSTEMROOT|COMSPEC|PATHEXT|TE?MP|USERPROFILE|(LOCAL)?APPDATA)$/i;

/** What a program needs to start and to reach the network. Any other variable is passed only when it is named. */
export function basicVariables(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => BASIC_VARIABLES.test(name)));
}
