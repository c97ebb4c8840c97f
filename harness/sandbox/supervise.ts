import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Protocol } from '../../contract/benchmark.js';
import { InputError } from '../../contract/errors.js';
import type { AttemptFailure } from '../agents/agent.js';
import { overLimit } from '../running/limits.js';
import { ProcessTree } from './process-tree.js';

export interface Ending {
  stdout: string;
  stderr: string;
  exitCode: number | null;
  /** The limit for which the program was ended, if it was. */
  failure: AttemptFailure | undefined;
}

export interface Supervised extends Pick<SpawnOptions, 'cwd' | 'env' | 'shell'> {
  protocol: Protocol;
  signal: AbortSignal;
  /** Holds descriptor 3 open for as long as this process lives. */
  lifeline?: boolean;
  /** Folders of its sandbox that are held in memory. */
  scratch?: string[];
}

const KEPT_STDERR_CHARS = 65_536;
const MEMORY_CHECK_MS = 200;
/** How long to wait for the pipes to close, which a process that got away could hold open for ever. */
const DRAIN_MS = 5000;

/** Runs a program within the limits on output and memory. However it ends, its whole process tree ends with it. */
export async function supervise(file: string, args: string[], supervised: Supervised): Promise<Ending> {
  const { protocol, signal, lifeline, scratch = [], ...options } = supervised;
  signal.throwIfAborted();
  const detached = process.platform !== 'win32';
  const child = spawn(file, args, {
    ...options,
    detached,
    stdio: ['ignore', 'pipe', 'pipe', lifeline ? 'pipe' : 'ignore'],
  });
  if (child.pid === undefined) {
    const [error] = await once(child, 'error');
    throw new InputError(`${file} could not be started (${error.message}).`);
  }
  const tree = new ProcessTree(child.pid);
  const ending: Ending = { stdout: '', stderr: '', exitCode: null, failure: undefined };
  const kill = () => tree.kill();
  const stopFor = (what: string, limit: number) => {
    ending.failure ??= overLimit(what, limit);
    kill();
  };

  let outputBytes = 0;
  child.stdout?.setEncoding('utf8').on('data', (text: string) => {
    ending.stdout += text.slice(0, Math.max(0, protocol.max_output_bytes - outputBytes));
    outputBytes += Buffer.byteLength(text);
    if (outputBytes > protocol.max_output_bytes) stopFor('bytes of output', protocol.max_output_bytes);
  });
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    ending.stderr = (ending.stderr + text).slice(-KEPT_STDERR_CHARS);
  });
  const memoryCheck = setInterval(() => {
    if (tree.memoryMb(scratch) > protocol.max_memory_mb) stopFor('MiB of memory', protocol.max_memory_mb);
  }, MEMORY_CHECK_MS);
  signal.addEventListener('abort', kill);

  const closed = once(child, 'close');
  [ending.exitCode] = await once(child, 'exit');
  clearInterval(memoryCheck);
  signal.removeEventListener('abort', kill);
  kill();
  const giveUp = setTimeout(() => {
    for (const pipe of child.stdio) pipe?.destroy();
  }, DRAIN_MS);
  await closed;
  clearTimeout(giveUp);
  return ending;
}
