import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { execa, type Options } from 'execa';

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export interface Server {
  /** All that it has printed. */
  output(): string;
  stop(): Promise<void>;
}

/** Starts a program, and waits until it prints `ready`. */
export async function startServer(program: string, args: string[], ready: string, options?: Options): Promise<Server> {
  const child = execa(program, args, { ...options, reject: false, all: true });
  let output = '';
  await new Promise<void>((resolve, reject) => {
    child.all?.on('data', (chunk) => {
      output += chunk;
      if (output.includes(ready)) resolve();
    });
    child.then(({ shortMessage }) => reject(new Error(`${shortMessage}\n${output}`)), reject);
  });
  return {
    output: () => output,
    async stop() {
      child.kill();
      await child;
    },
  };
}
