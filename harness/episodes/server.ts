import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { InputError } from '../../contract/errors.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { EPISODE_SERVER } from '../../contract/options/training.js';
import type { Supervision } from '../../contract/progress.js';
import type { Environment } from './environment.js';
import { episodeRoutes } from './routes.js';

/** Longer than a model's turn usually is, so that a client seldom meets a connection as it is being closed. */
const KEEP_ALIVE_MS = 120_000;

export interface Door {
  host: string;
  port: number;
  token: string;
}

export function doorOf(options: OptionsOf<typeof EPISODE_SERVER>): Door {
  const { host = '127.0.0.1', port = 0 } = options;
  const token = options.token ?? (process.env.FAULTBED_TOKEN || randomBytes(24).toString('hex'));
  // Node would take an empty host for every address.
  if (host.trim() === '') throw new InputError('--host is empty. Give an address, or leave it out for loopback.');
  if (port > 65_535) throw new InputError(`--port must be at most 65535 (found ${port}).`);
  if (!/^[\x21-\x7e]{16,}$/.test(token))
    throw new InputError('The token must be 16 or more ASCII characters with no space. Leave it out for a random one.');
  return { host, port, token };
}

export async function listen(environment: Environment, { host, port, token }: Door, { onNotice }: Supervision) {
  const { fetch } = episodeRoutes(environment, token);
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS },
    getRequestListener(fetch, { overrideGlobalObjects: false }),
  );
  await once(server.listen(port, host), 'listening').catch((error: Error) => {
    throw new InputError(`Cannot listen there (${error.message}). Choose another --host or --port.`);
  });
  const { address, port: bound } = server.address() as AddressInfo;
  if (!/^(127\.|::1$)/.test(address))
    onNotice?.(`Other machines can reach ${address}, and the token travels unencrypted. Use a network that you trust.`);
  return {
    url: `http://${isIPv6(address) ? `[${address}]` : address}:${bound}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
