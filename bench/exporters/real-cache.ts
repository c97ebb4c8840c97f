import { randomInt } from 'node:crypto';
import { Redis } from 'ioredis';
import type { Observation } from './directions.js';
import { type Later, observe, offer, startExporter } from './observe.js';
import { freePort, startServer } from './servers.js';

const SERVER = process.env.FAULTBED_REDIS_SERVER ?? 'redis-server';
const EXPORTER = process.env.FAULTBED_REDIS_EXPORTER ?? 'redis_exporter';
const KEYS = 2000;
const VALUE = 'x'.repeat(5000);

/** A cache whose readers store what they miss, and which then has room for a quarter of its keys. */
export async function observeEviction(later: Later): Promise<Observation> {
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--maxmemory-policy', 'allkeys-lru'];
  later((await startServer(SERVER, args, 'Ready to accept')).stop);
  const cache = new Redis(port, '127.0.0.1');
  later(() => cache.disconnect());
  for (let key = 0; key < KEYS; key++) await cache.set(`${key}`, VALUE);
  offer(later, 200, async () => {
    const key = `${randomInt(KEYS)}`;
    return (await cache.get(key)) ?? cache.set(key, VALUE);
  });
  const url = await startExporter(later, EXPORTER, { REDIS_ADDR: `redis://127.0.0.1:${port}` }, 'Providing metrics');
  return observe([url], () => cache.config('SET', 'maxmemory', '4mb'));
}
