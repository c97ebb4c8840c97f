import { spawnSync } from 'node:child_process';
import { availableParallelism, totalmem } from 'node:os';
import { IncompleteError, InputError } from '../contract/errors.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { DOCTOR } from '../contract/options/machine.js';
import { PACKAGE_VERSION } from '../contract/package.js';
import type { Supervision } from '../contract/progress.js';
import { PROVIDERS } from '../harness/model/providers.js';
import { appArmorRemedy, bubblewrapProblem } from '../harness/sandbox/bubblewrap.js';
import { findPrometheus } from '../harness/serving/prometheus/installation.js';

export interface DoctorOptions extends OptionsOf<typeof DOCTOR>, Supervision {}

export interface Ability {
  id: 'virtual' | 'engine' | 'sandbox' | 'redis' | 'keys' | 'prometheus';
  /** The commands and flags that need it. */
  needed_for: string;
  available: boolean;
  found: string;
  /** How to get it, if it is not available. */
  remedy?: string;
}
type Finding = Pick<Ability, 'found' | 'remedy'>;

/** Says what this machine can do, and how to get the rest. It changes nothing, and shows no key. */
export async function doctor(options: DoctorOptions = {}): Promise<{ version: string; abilities: Ability[] }> {
  const [docker, queue] = await Promise.all([engine(), redis(options)]);
  const findings: [Ability['id'], string, Finding][] = [
    ['virtual', 'generate, run, score, report', machine()],
    ['engine', '--runtime docker, --sandbox docker', docker],
    ['sandbox', 'isolating --command and module agents', sandbox()],
    ['redis', '--redis and worker', queue],
    ['keys', '--model', keys()],
    ['prometheus', 'serve and run --serve', prometheus()],
  ];
  const abilities = findings.map(([id, needed_for, finding]) => ({
    id,
    needed_for,
    available: !finding.remedy,
    ...finding,
  }));
  return { version: PACKAGE_VERSION, abilities };
}

function machine(): Finding {
  const memoryGb = Math.round(totalmem() / 2 ** 30);
  return {
    found: `Node ${process.versions.node} on ${process.platform}, ${availableParallelism()} cores, ${memoryGb} GB`,
  };
}

async function engine(): Promise<Finding> {
  const { findEngine } = await import('../docker/engine.js');
  try {
    const { ServerVersion, NCPU } = await (await findEngine()).info();
    return { found: `Docker ${ServerVersion}, ${NCPU} cores` };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return {
      found: 'no usable engine',
      remedy: `${error.message} To install one: https://docs.docker.com/get-docker/`,
    };
  }
}

function sandbox(): Finding {
  const problem = bubblewrapProblem();
  if (!problem) return { found: 'bubblewrap works' };
  const linux = 'Install the "bubblewrap" package and allow it unprivileged user namespaces, or use';
  const appArmor = appArmorRemedy();
  const first = process.platform !== 'linux' ? 'Use' : appArmor ? `${appArmor}Or use` : linux;
  return {
    found: problem,
    remedy: `${first} --sandbox docker --image IMAGE. Until then, runs are marked as unisolated.`,
  };
}

async function redis({ redis: url, signal }: DoctorOptions): Promise<Finding> {
  if (url === undefined) {
    const program = ['redis-server', 'valkey-server'].find((name) => spawnSync(name, ['--version']).status === 0);
    const start = program ? `Start ${program}` : 'Install Redis or Valkey, or use examples/cluster/compose.yaml';
    return {
      found: `no server was named${program ? `; ${program} is installed` : ''}`,
      remedy: `${start}, then check it with: faultbed doctor --redis redis://localhost:6379`,
    };
  }
  const { inspectServer } = await import('../jobs/redis/inspect-server.js');
  try {
    const { server, problem } = await inspectServer(url, { signal });
    return { found: server, remedy: problem };
  } catch (error) {
    if (!(error instanceof IncompleteError)) throw error;
    return { found: 'no usable server', remedy: error.message };
  }
}

function prometheus(): Finding {
  try {
    const found = findPrometheus();
    return { found: 'image' in found ? `the image ${found.image}` : `${found.prometheus} and ${found.promtool} run` };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { found: 'no usable Prometheus', remedy: error.message };
  }
}

function keys(): Finding {
  const names = [...new Set(Object.values(PROVIDERS).map(({ apiKeyEnv }) => apiKeyEnv))];
  const set = names.filter((name) => process.env[name]?.trim());
  if (set.length > 0) return { found: `${set.join(' and ')} set (not tried)` };
  return {
    found: 'no key is set',
    remedy: `Export your provider's, such as ${names.slice(0, 2).join(' or ')}. A local server needs only --base-url.`,
  };
}
