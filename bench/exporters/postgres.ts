import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { freePort, type Server, startServer } from './servers.js';

export const PASSWORD = 'secret';
/** PostgreSQL refuses to run as root. */
const NOBODY = 65_534;

export const postgresProgram = (name: string) => join(process.env.FAULTBED_POSTGRES_BIN ?? '', name);

export interface Postgres extends Server {
  port: number;
  /** Of the database `shop`, for the user `app`, who may do anything. */
  url: string;
  /** Runs statements, each by itself, in one session, and gives what they print, errors too. */
  run(...statements: string[]): Promise<string>;
}

/** A real server on loopback: a new one, or a replica of another. */
export async function startPostgres(settings: string[], primary?: Postgres): Promise<Postgres> {
  const dir = mkdtempSync(join(tmpdir(), 'faultbed-postgres-'));
  const isRoot = process.getuid?.() === 0;
  if (isRoot) chownSync(dir, NOBODY, NOBODY);
  const options = { cwd: dir, env: { LC_ALL: 'C', TZ: 'UTC' }, ...(isRoot && { uid: NOBODY, gid: NOBODY }) };
  const own = (name: string, args: string[]) => execa(postgresProgram(name), ['-D', 'data', ...args], options);
  if (primary)
    await own('pg_basebackup', ['-d', primary.url, '--write-recovery-conf', '--no-sync', '--checkpoint=fast']);
  else {
    writeFileSync(join(dir, 'password'), PASSWORD);
    await own('initdb', ['-U', 'app', '--pwfile=password', '--auth=scram-sha-256', '--encoding=UTF8', '--no-sync']);
    await execa(postgresProgram('postgres'), ['--single', '-D', 'data', 'postgres'], {
      ...options,
      input: 'CREATE DATABASE shop',
    });
  }
  const port = await freePort();
  const all = [`port=${port}`, 'listen_addresses=127.0.0.1', 'unix_socket_directories=', 'fsync=off', ...settings];
  const args = ['-D', 'data', ...all.map((setting) => `--${setting}`)];
  const server = await startServer(postgresProgram('postgres'), args, 'ready to accept', {
    ...options,
    killSignal: 'SIGQUIT',
  });
  const url = `postgresql://app:${PASSWORD}@127.0.0.1:${port}/shop?sslmode=disable`;
  return {
    ...server,
    port,
    url,
    async run(...statements) {
      const commands = statements.flatMap((statement) => ['-c', statement]);
      return (await execa(postgresProgram('psql'), ['-XAt', url, ...commands], { reject: false, all: true })).all;
    },
    async stop() {
      await server.stop();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
