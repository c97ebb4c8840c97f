import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import pg from 'pg';
import { expect, vi } from 'vitest';
import { PASSWORD } from '../../../bench/exporters/postgres.js';
import { freePort } from '../../../bench/exporters/servers.js';
import * as servers from '../../fixtures/failing-servers.js';
import { CLIENTS, needs, PYTHON, testWith } from '../../fixtures/needs.js';
import { formsFor, patternOf } from '../../fixtures/stack-forms.js';
import { workspace } from '../../fixtures/workspace.js';

const at = workspace();
const program = (name) => fileURLToPath(new URL(`../../programs/${name}`, import.meta.url));
const built = (...parts) => join(CLIENTS ?? '', ...parts);
const COMMANDS = {
  go: [built('go-client')],
  java: [
    'java',
    `-Djavax.net.ssl.trustStore=${at('trusted')}`,
    `-Djavax.net.ssl.trustStorePassword=${PASSWORD}`,
    ...['-cp', [built('java'), built('java', '*')].join(delimiter), 'Client'],
  ],
  python: [PYTHON, program('client.py')],
  node: [process.execPath, program('client.js')],
};

const STATUSES = { invalid: 400, unauthenticated: 401, missing: 404, quota: 429, internal: 500, unavailable: 503 };
/** The words are the server's own. */
const GRPC_ERRORS = {
  unavailable: ['UNAVAILABLE', 'service unavailable'],
  overloaded: ['RESOURCE_EXHAUSTED', 'too many requests in flight'],
  quota: ['RESOURCE_EXHAUSTED', 'quota exceeded'],
  invalid: ['INVALID_ARGUMENT', 'invalid request'],
  unauthenticated: ['UNAUTHENTICATED', 'unauthenticated'],
  missing: ['NOT_FOUND', 'not found'],
  internal: ['INTERNAL', 'internal error'],
};
/** Where a team's own code gives the words, or a server in the client's language would. */
const UNCHECKED = {
  go: [...Object.keys(STATUSES).map((failure) => `http ${failure}`), 'postgresql pool', 'grpc unimplemented'],
  java: ['grpc unimplemented'],
  python: ['grpc unimplemented'],
  node: [],
};

async function fullDatabase(context) {
  const database = await servers.startDatabase(['max_connections=1', 'superuser_reserved_connections=0']);
  // The session that made its tables may still be ending.
  const session = await vi.waitFor(() => new pg.Client(database.url).connect(), 60_000);
  context.onTestFinished(() => session.end());
  return database.port;
}

/** Each as [protocol, failure, port, steps, what differs from a sound call]. */
async function failingCalls(context) {
  await servers.expiredCertificate(at('tls'));
  const [closed, secure, full] = [await freePort(), await freePort(), await fullDatabase(context)];
  await servers.startNginx(
    at('tls'),
    `access_log off; server { listen 127.0.0.1:${secure} ssl; ssl_certificate server.pem; ssl_certificate_key server.key; }`,
  );
  const http = await servers.startProxy(await servers.startWeb());
  // A client may share one connection among all its calls to a port, so each trouble has a proxy of its own.
  const grpc = await servers.startGrpc(GRPC_ERRORS);
  const database = await servers.startProxy((await servers.startDatabase()).port);
  const cache = await servers.startProxy((await servers.startCache(at('cache'))).port);
  const [hurried, wrong] = [{ timeoutMs: 500 }, { password: 'wrong' }];
  return [
    ...['http', 'grpc', 'postgresql', 'redis'].flatMap((protocol) => [
      [protocol, 'refused', closed, 'Fine'],
      [protocol, 'lookup', closed, 'Fine', { host: 'menu.invalid' }],
    ]),
    ['http', 'timeout', http, 'Stall', hurried],
    ['http', 'reset', http, 'Drop'],
    ['http', 'handshake', secure, 'Fine', { scheme: 'https' }],
    ...Object.entries(STATUSES).map(([failure, status]) => ['http', failure, http, status]),
    ['grpc', 'timeout', await servers.startProxy(grpc), 'Fine;Stall', hurried],
    ['grpc', 'reset', await servers.startProxy(grpc), 'Fine;Leave'],
    ['grpc', 'unimplemented', grpc, 'Absent'],
    ...Object.keys(GRPC_ERRORS).map((failure) => ['grpc', failure, grpc, failure]),
    ['postgresql', 'timeout', database, 'SELECT pg_sleep(60)', hurried],
    ['postgresql', 'reset', database, "SELECT 'Close'"],
    ['postgresql', 'pool', database, 'POOL', hurried],
    ['postgresql', 'connections', full, 'SELECT 1'],
    ['postgresql', 'unauthenticated', database, 'SELECT 1', wrong],
    ['postgresql', 'readonly', database, 'BEGIN READ ONLY;UPDATE stock SET quantity = 2'],
    ['postgresql', 'deadlock', database, 'CALL deadlock()'],
    ['postgresql', 'invalid', database, 'UPDATE stock SET quantity = -1'],
    ['postgresql', 'internal', database, 'BEGIN;SELECT 1 / 0;SELECT 1'],
    ['redis', 'timeout', cache, 'Fine;Stall', hurried],
    ['redis', 'reset', cache, 'Close'],
    ['redis', 'unauthenticated', cache, 'Fine', wrong],
  ];
}

async function errorsOf([program, ...args], calls) {
  const lines = calls.map(([protocol, , port, steps, own]) => {
    const { scheme = protocol, host = '127.0.0.1', password = PASSWORD, timeoutMs = 60_000 } = own ?? {};
    return `${scheme} ${host} ${port} ${password} ${timeoutMs} ${steps}\n`;
  });
  const trusted = at('tls', 'ca.pem');
  const env = {
    PATH: process.env.PATH,
    SSL_CERT_FILE: trusted,
    REQUESTS_CA_BUNDLE: trusted,
    NODE_EXTRA_CA_CERTS: trusted,
  };
  return (await execa(program, args, { input: lines.join(''), env, extendEnv: false })).stdout.split('\0');
}

const missing = [needs.clients(), needs.postgres(), needs.redis(), needs.nginx(), needs.bubblewrap()];
const libraries = needs.python('grpc', 'psycopg', 'psycopg_pool', 'redis', 'requests');

testWith(...missing, libraries)(
  'a failed call reads in each language as its real client prints it',
  async (context) => {
    const all = await failingCalls(context);
    await execa`keytool -importcert -noprompt -file ${at('tls', 'ca.pem')} -keystore ${at('trusted')} -storepass ${PASSWORD}`;
    for (const [stack, command] of Object.entries(COMMANDS)) {
      for (const isLookup of [false, true]) {
        const calls = all.filter(
          ([via, failure]) => (failure === 'lookup') === isLookup && !UNCHECKED[stack].includes(`${via} ${failure}`),
        );
        // With no network, no resolver is reached.
        const alone = isLookup ? ['bwrap', '--dev-bind', '/', '/', '--unshare-net'] : [];
        const errors = await errorsOf([...alone, ...command], calls);
        for (const [i, [via, failure]] of calls.entries()) {
          const [{ error }] = formsFor(stack, 'call.failed', { via, failure, retrying: false });
          expect.soft(errors[i], `${stack} ${via} ${failure}`).toMatch(patternOf(error));
        }
      }
    }
  },
);
