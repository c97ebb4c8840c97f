import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { execa } from 'execa';
import { InputError } from '../../contract/errors.js';
import { isFolder } from '../../contract/folders.js';
import { currentOwner, ownerState } from '../../jobs/owner.js';
import { AttemptFailure } from '../agents/agent.js';
import { overLimit } from '../running/limits.js';
import { onLifeline } from './lifeline.js';
import { isWithin } from './paths.js';
import type { Launch, Sandbox } from './sandbox.js';
import { supervise } from './supervise.js';
import type { View } from './view.js';

const OWNER_LABEL = 'faultbed.agent-owner';
const KILLED = 137;
const MOST_PROCESSES = 4096;

/** In a group of its own, since Ctrl-C must not cut short the making or the removal of a container. */
const docker = (args: string[], env = {}) => execa('docker', args, { reject: false, detached: true, env });

/** The id of an image that the engine already has. */
export async function imageId(image: string): Promise<string> {
  const found = await docker(['image', 'inspect', '--format', '{{.Id}}', '--', image]);
  if (!found.failed) return found.stdout;
  if (/no such image/i.test(found.stderr))
    throw new InputError(`--image: the engine has no ${image}. Pull or build it first.`);
  const why = found.stderr || 'the docker command is not installed';
  throw new InputError(`--sandbox docker needs a Docker engine: ${why}\nStart one, or choose another --sandbox.`);
}

/** Removes the agents' containers of processes that were killed. */
export async function sweepContainers(): Promise<void> {
  const listed = await docker([
    'ps',
    '-a',
    '--filter',
    `label=${OWNER_LABEL}`,
    '--format',
    `{{.ID}} {{.Label "${OWNER_LABEL}"}}`,
  ]);
  for (const [id = '', owner = ''] of listed.stdout.split('\n').map((line) => line.split(' '))) {
    if (ownerState(owner) === 'dead') await docker(['rm', '-fv', id]);
  }
}

/** The option's value is a row of CSV, and a path can hold a comma. */
export function mount(...fields: string[]): string[] {
  return ['--mount', fields.map((field) => `"${field.replaceAll('"', '""')}"`).join()];
}

/** A container cannot be given a link, so its target is mounted a second time, with the same covers. */
function viewMounts({ mounts, links, covered }: View): string[] {
  const sources = new Map<string, string | undefined>(mounts);
  for (const path of covered) sources.set(path, isFolder(path) ? undefined : '/dev/null');
  const direct = [...sources];
  for (const [link, target] of links) {
    const [dir, source] = direct.findLast(([path]) => isWithin(target, path)) ?? [];
    const linked = dir && source && join(source, relative(dir, target));
    if (linked && existsSync(linked)) sources.set(link, linked);
    for (const [path, inner] of direct.filter(([path]) => isWithin(path, target))) {
      sources.set(join(link, relative(target, path)), inner);
    }
  }
  return [...sources].flatMap(([path, source]) =>
    source ? mount('type=bind', `src=${source}`, `dst=${path}`, 'readonly') : mount('type=tmpfs', `dst=${path}`),
  );
}

/** The arguments that make the agent this user outside, so that it can read its files and we can read what it writes. */
async function userArguments(): Promise<string[]> {
  const { stdout } = await docker(['info', '--format', '{{.SecurityOptions}}']);
  // A rootless engine maps its root to the user, and every other id to a stranger.
  if (stdout.includes('name=rootless')) return ['--user', '0:0'];
  const unmapped = stdout.includes('name=userns') ? ['--userns', 'host'] : [];
  return ['--user', `${process.getuid?.()}:${process.getgid?.()}`, ...unmapped];
}

/** A rootless engine that was given no control groups takes a limit, and ignores it. */
export async function limitsMemory(): Promise<boolean> {
  return (await docker(['info', '--format', '{{.MemoryLimit}}'])).stdout !== 'false';
}

function createArguments(image: string, fixed: string[], { command, folder, cwd, env, protocol }: Launch): string[] {
  const memory = `${protocol.max_memory_mb}m`;
  return [
    ...['create', '--label', `${OWNER_LABEL}=${currentOwner()}`, '--log-driver', 'none'],
    ...['--cap-drop', 'ALL', '--security-opt', 'no-new-privileges', '--pids-limit', `${MOST_PROCESSES}`],
    ...['--memory', memory, '--memory-swap', memory],
    ...(protocol.network ? [] : ['--network', 'none']),
    ...['--env', `HOME=${folder}`, ...fixed],
    ...mount('type=bind', `src=${folder}`, `dst=${folder}`),
    // By name alone, so that no key shows in the list of processes.
    ...Object.keys(env).flatMap((name) => ['--env', name]),
    ...['--workdir', cwd, '--entrypoint', '/bin/sh', image, '-c', command],
  ];
}

export async function container(image: string, view: View): Promise<Sandbox> {
  const fixed = [...(await userArguments()), ...viewMounts(view)];
  return async (launch) => {
    const { env, protocol, signal } = launch;
    const created = await docker(createArguments(image, fixed, launch), env);
    if (created.failed) throw new AttemptFailure('infrastructure', `Docker made no container: ${created.stderr}`);
    const id = created.stdout;
    try {
      const start = onLifeline(['docker', 'start', '--attach', id], `docker rm -fv ${id}`);
      const ending = await supervise('/bin/sh', start, { env: process.env, protocol, signal, lifeline: true });
      if (ending.exitCode === 0 || ending.failure || signal.aborted) return ending;
      const state = await docker(['inspect', '--format', '{{.State.OOMKilled}} {{.State.Error}}', id]);
      if (state.failed) throw new AttemptFailure('infrastructure', `Docker lost the container: ${state.stderr}`);
      const [, outOfMemory, startError] = /^(true)?\w* ?(.*)/s.exec(state.stdout) ?? [];
      if (startError) throw new InputError(`The container did not start. The image needs /bin/sh.\n${startError}`);
      const failure =
        outOfMemory || ending.exitCode === KILLED ? overLimit('MiB of memory', protocol.max_memory_mb) : undefined;
      return { ...ending, failure };
    } finally {
      await docker(['rm', '-fv', id]);
    }
  };
}
