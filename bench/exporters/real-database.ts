import { randomInt } from 'node:crypto';
import pg from 'pg';
import type { Observation } from './directions.js';
import { type Later, observe, offer, startExporter } from './observe.js';
import { PASSWORD, startPostgres } from './postgres.js';

const EXPORTER = process.env.FAULTBED_POSTGRES_EXPORTER ?? 'postgres_exporter';
const ROWS = 400_000;
const MOST_CONNECTIONS = 40;

/** `admin` may do anything. `poolOf` gives a service's connections. */
export type Trouble = (means: {
  later: Later;
  admin: pg.Pool;
  replica: pg.Pool;
  poolOf(size: number): pg.Pool;
}) => unknown;

export const TROUBLES = {
  lock: ({ later, admin }) =>
    offer(later, 1, () => admin.query('BEGIN; LOCK stock IN EXCLUSIVE MODE; SELECT pg_sleep(0.8); COMMIT')),
  index: ({ admin }) => admin.query('DROP INDEX by_owner'),
  connections({ later, poolOf }) {
    const hog = poolOf(2 * MOST_CONNECTIONS);
    offer(later, 50, async () => (await hog.connect()).on('error', () => {}));
  },
  // A replica on the primary's own machine keeps up with any writer, so its replay is paused.
  async lag({ later, admin, replica }) {
    await replica.query('SELECT pg_wal_replay_pause()');
    offer(later, 5, () => admin.query('UPDATE ledger SET amount = amount + 1'));
  },
} satisfies Record<string, Trouble>;

/** A primary and a replica, under a service's steady reads and writes. */
export async function observeDatabase(later: Later, trouble: Trouble): Promise<Observation> {
  const settings = [`max_connections=${MOST_CONNECTIONS}`, 'max_parallel_workers_per_gather=0', 'autovacuum=off'];
  const primary = await startPostgres(settings);
  later(primary.stop);
  await primary.run(
    `CREATE TABLE stock AS SELECT id, id AS owner, 0 AS quantity FROM generate_series(1, ${ROWS}) id`,
    'CREATE TABLE ledger AS SELECT generate_series(1, 200) AS amount',
    'ALTER TABLE stock ADD PRIMARY KEY (id); CREATE INDEX by_owner ON stock (owner); ANALYZE',
    `CREATE USER service PASSWORD '${PASSWORD}'; GRANT ALL ON stock TO service`,
  );
  const standby = await startPostgres(settings, primary);
  later(standby.stop);
  const pool = (connectionString: string, max: number) =>
    new pg.Pool({ connectionString, max, connectionTimeoutMillis: 1500, idleTimeoutMillis: 2000 })
      .on('error', () => {})
      .on('connect', (client) => client.on('error', () => {}));
  const poolOf = (size: number) => pool(primary.url.replace('app:', 'service:'), size);
  const service = poolOf(10);
  offer(later, 40, () => service.query('SELECT quantity FROM stock WHERE owner = $1', [randomInt(ROWS)]));
  offer(later, 10, () => service.query('UPDATE stock SET quantity = 1 WHERE id = $1', [randomInt(ROWS)]));
  const urls = await Promise.all(
    [primary, standby].map(({ url }) => startExporter(later, EXPORTER, { DATA_SOURCE_NAME: url }, 'Listening on')),
  );
  return observe(urls, () => trouble({ later, poolOf, admin: pool(primary.url, 1), replica: pool(standby.url, 1) }));
}
