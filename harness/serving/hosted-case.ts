import { fork } from 'node:child_process';
import { once } from 'node:events';
import { IncompleteError } from '../../contract/errors.js';
import { packagePath } from '../../contract/package.js';
import type { Asked } from './front.js';
import type { HostMessage } from './host.js';
import type { Served, Serving } from './serve-case.js';

/** A young generation this small keeps the peak down while a case is read. */
const NODE_FLAGS = ['--max-semi-space-size=8'];

export interface HostedCase extends Served {
  asked: Asked[];
  /** Resolves if the server ends, by itself or not. */
  ended: Promise<unknown>;
  /** Says whether it had served until now. */
  close(): Promise<boolean>;
}

/** Serves a case from a process of its own, where a heavy query holds up no other attempt. */
export async function hostCase(serving: Serving, signal?: AbortSignal): Promise<HostedCase> {
  signal?.throwIfAborted();
  const host = fork(packagePath('dist', 'harness', 'serving', 'host.js'), {
    execArgv: NODE_FLAGS,
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const ended = once(host, 'exit');
  const asked: Asked[] = [];
  const hears = (key: 'served' | 'failure' | 'flushed') =>
    new Promise<HostMessage>((resolve) =>
      host.on('message', (message: HostMessage) => key in message && resolve(message)),
    );
  const letGo = () => host.connected && host.disconnect();
  host.on('message', (message: HostMessage) => 'asked' in message && asked.push(message.asked));
  signal?.addEventListener('abort', letGo);

  async function close(): Promise<boolean> {
    signal?.removeEventListener('abort', letGo);
    host.send('flush', () => {});
    const last = await Promise.race([hears('flushed'), ended]);
    letGo();
    await ended;
    return 'flushed' in last;
  }

  host.send(serving, () => {});
  const message = await Promise.race([hears('served'), hears('failure'), ended]);
  if ('served' in message) return { ...message.served, asked, ended, close };
  await close();
  signal?.throwIfAborted();
  throw new IncompleteError(
    `The case could not be served: ${'failure' in message ? message.failure : 'its process ended.'}`,
  );
}
