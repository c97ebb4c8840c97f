import { join, relative } from 'node:path';
import { execa } from 'execa';
import { InputError } from '../../contract/errors.js';
import { currentOwner, ownerState } from '../../jobs/owner.js';
import { AttemptFailure } from '../agents/agent.js';
import { overLimit } from '../running/limits.js';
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
function mount(...fields: string[]): string[] {
  return ['--mount', fields.map((field) => `"${field.replaceAll('"', '""')}"`).join()];
}

/** A container cannot be given a link, so its target is mounted a second time, with the same covers. */
function viewMounts({ shown, links, covered }: View): string[] {
  return [...shown.map((path) => [path, path] as const), ...links].flatMap(([path, source]) => [
    ...(covered.includes(source) ? [] : mount('type=bind', `src=${source}`, `dst=${path}`, 'readonly')),
    ...covered
      .filter((dir) => isWithin(dir, source))
      .flatMap((dir) => mount('type=tmpfs', `dst=${join(path, relative(source, dir))}`)),
  ]);
}

function createArguments(image: string, view: View, { command, folder, cwd, env, protocol }: Launch): string[] {
  const memory = `${protocol.max_memory_mb}m`;
  return [
    ...['create', '--label', `${OWNER_LABEL}=${currentOwner()}`, '--log-driver', 'none'],
    ...['--cap-drop', 'ALL', '--security-opt', 'no-new-privileges', '--pids-limit', `${MOST_PROCESSES}`],
    ...['--memory', memory, '--memory-swap', memory],
    ...(protocol.network ? [] : ['--network', 'none']),
    // As the user, so that what the agent writes can be read and removed afterwards.
    ...['--user', `${process.getuid?.()}:${process.getgid?.()}`, '--env', `HOME=${folder}`],
    ...viewMounts(view),
    ...mount('type=bind', `src=${folder}`, `dst=${folder}`),
    // By name alone, so that no key shows in the list of processes.
    ...Object.keys(env).flatMap((name) => ['--env', name]),
    ...['--workdir', cwd, '--entrypoint', '/bin/sh', image, '-c', command],
  ];
}

export function container(image: string, view: View): Sandbox {
  return async (launch) => {
    const { env, protocol, signal } = launch;
    const created = await docker(createArguments(image, view, launch), env);
    if (created.failed) throw new AttemptFailure('infrastructure', `Docker made no container: ${created.stderr}`);
    const id = created.stdout;
    try {
      const ending = await supervise('docker', ['start', '--attach', id], { env: process.env, protocol, signal });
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
