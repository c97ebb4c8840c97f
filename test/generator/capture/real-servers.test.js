import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Redis } from 'ioredis';
import pg from 'pg';
import { expect, vi } from 'vitest';
import { PASSWORD, startPostgres } from '../../../bench/exporters/postgres.js';
import { freePort } from '../../../bench/exporters/servers.js';
import * as servers from '../../fixtures/failing-servers.js';
import { needs, testWith } from '../../fixtures/needs.js';
import { formsFor, patternOf } from '../../fixtures/stack-forms.js';
import { workspace } from '../../fixtures/workspace.js';

const at = workspace();
const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

/** Waits until a program has printed what its stack has for an event. */
const listenerTo = (stack, output) => (event, given) =>
  until(() => expect(output(), `${stack} ${event}`).toMatch(patternOf(formsFor(stack, event, given)[0].parts)));

testWith(needs.postgres())("PostgreSQL's lines are as the real server prints them", async (context) => {
  const database = await servers.startDatabase([
    'log_line_prefix=%m [%p] %q%u@%d ',
    'log_connections=on',
    'log_disconnections=on',
    'log_lock_waits=on',
    'log_min_duration_statement=0',
    'log_temp_files=0',
    'log_autovacuum_min_duration=0',
    'autovacuum_naptime=1',
    'max_connections=8',
    'superuser_reserved_connections=0',
  ]);
  const replica = await startPostgres([], database);
  context.onTestFinished(() => replica.stop());
  const printed = listenerTo('postgresql', () => database.output() + replica.output());
  const session = async (url = database.url) => {
    const client = new pg.Client(url).on('error', () => {});
    await client.connect();
    return client;
  };
  const [one, other] = [await session(), await session()];
  await printed('process.started');

  await one.query('SELECT quantity FROM stock WHERE id = $1', [1]);
  await printed('statement.slow');
  async function blocked(held, wanted, awaited, ...values) {
    await one.query(`BEGIN; ${held}`);
    const waiting = other.query(wanted, values);
    await awaited();
    await one.query('COMMIT');
    await waiting;
  }
  const update = 'UPDATE stock SET quantity = 3 WHERE id = 1';
  await blocked(update, update, () => until(() => expect(database.output()).toContain('waiting for ShareLock')));
  await printed('lock.waited');
  const awaited = (exclusive) => () => printed('table.awaited', { exclusive });
  await blocked('SELECT * FROM stock', 'ALTER TABLE stock ADD COLUMN note text', awaited(true));
  await blocked('LOCK stock', 'SELECT * FROM stock WHERE id = $1', awaited(false), 1);

  await one.query('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
  await database.run(
    'CALL deadlock()',
    'INSERT INTO stock VALUES (1, 1)',
    'UPDATE stock SET quantity = -1',
    "SELECT convert_from('\\x00', 'UTF8')",
    'COMMIT',
    'INSERT INTO stock SELECT generate_series(3, 9000), 1',
    'UPDATE stock SET quantity = 2',
    'SET work_mem = 64',
    'SELECT count(*) FROM (SELECT * FROM stock ORDER BY random()) sorted',
    'SET statement_timeout = 1',
    'SELECT pg_sleep(1)',
    'RESET statement_timeout',
    'SELECT * FROM schema_history',
  );
  await session(database.url.replace(PASSWORD, 'wrong')).catch(() => {});
  await replica.run('SELECT pg_promote()');
  for (const event of ['deadlock.found', 'handler.aborted', 'field.deprecated', 'timer.late', 'database.promoted'])
    await printed(event);
  for (const event of ['health.checked', 'metrics.flushed', 'transaction.old', 'discovery.refreshed'])
    await printed(event);
  for (const reason of ['credential', 'value', 'encoding']) await printed('request.rejected', { reason });

  await one.query('COMMIT');
  await other.query('CREATE INDEX CONCURRENTLY ON stock (created_at)');
  await printed('index.built');
  other.connection.stream.resetAndDestroy();
  await printed('connections.closed');
  await Promise.allSettled(Array.from({ length: 9 }, () => session()));
  await printed('connection.refused');
});

testWith(needs.redis())("Redis's lines are as the real server prints them", async (context) => {
  const cache = await servers.startCache(at('cache'), ['--client-output-buffer-limit', 'normal 1mb 0 0']);
  const client = new Redis({ host: '127.0.0.1', port: cache.port, password: PASSWORD, retryStrategy: null });
  context.onTestFinished(() => client.disconnect());
  // In a container it is the first process.
  const printed = listenerTo('redis', () => cache.output().replace(/^\d+:M/gm, '1:M'));
  await client.set('key', 'x'.repeat(8e6));
  await client.bgsave();
  await expect(client.get('key')).rejects.toThrow();
  for (const event of ['process.started', 'metrics.flushed', 'chore.failed']) await printed(event);
});

testWith(needs.nginx())("nginx's lines are as the real server prints them", async (context) => {
  await servers.expiredCertificate(at('nginx'));
  const [port, closed, secure] = [await freePort(), await freePort(), await freePort()];
  const web = await servers.startProxy(await servers.startWeb());
  const resolver = createSocket('udp4').bind(0, '127.0.0.1');
  context.onTestFinished(() => resolver.close());
  await once(resolver, 'listening');
  const nginx = await servers.startNginx(
    at('nginx'),
    `log_format timed '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent" $request_time';
     log_format failed '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent" $request_time upstream=$upstream_addr';
     access_log access.log timed; access_log access.log failed;
     limit_conn_zone $server_name zone=workers:1m; limit_conn_log_level warn;
     upstream pair { server 127.0.0.1:${closed}; server 127.0.0.2:${closed}; }
     server { listen 127.0.0.1:${secure} ssl; ssl_certificate server.pem; ssl_certificate_key server.key; }
     server {
       listen 127.0.0.1:${port}; server_name _;
       location / { proxy_pass http://127.0.0.1:${web}; }
       location /Stall { proxy_pass http://127.0.0.1:${web}; proxy_read_timeout 200ms; }
       location /limited { proxy_pass http://127.0.0.1:${web}/Stall; limit_conn workers 1; }
       location /refused { proxy_pass http://127.0.0.1:${closed}; }
       location /pair { proxy_pass http://pair; }
       location /named { resolver 127.0.0.1:${resolver.address().port}; resolver_timeout 200ms; set $name menu; proxy_pass http://$name; }
       location /secure { proxy_pass https://127.0.0.1:${secure}; proxy_ssl_verify on; proxy_ssl_trusted_certificate ca.pem; }
     }`,
  );
  const printed = listenerTo('nginx', () => nginx.output() + readFileSync(at('nginx', 'access.log'), 'utf8'));
  const ask = (path) => fetch(`http://127.0.0.1:${port}/${path}`, { headers: { 'user-agent': 'Mozilla/5.0' } });
  for (const path of ['200', '503', '429', 'Stall', 'Drop', 'Garble', 'refused', 'pair', 'pair', 'named', 'secure'])
    await ask(path);
  await Promise.any([ask('limited'), ask('limited')]);
  for (const event of ['process.started', 'request.served', 'request.dropped', 'breaker.opened']) await printed(event);
  for (const failure of [
    'timeout',
    'refused',
    'reset',
    'lookup',
    'handshake',
    'breaker',
    'unreadable',
    'quota',
    'unavailable',
  ])
    await printed('call.failed', { failure });
});
