import { createInterface } from 'node:readline';
import grpc from '@grpc/grpc-js';
import axios from 'axios';
import { Redis } from 'ioredis';
import pg from 'pg';

const web = (scheme) => (host, port) => (path, timeout) =>
  axios.get(`${scheme}://${host}:${port}/${path}`, { timeout, proxy: false });

/** Each connects, and gives the function that takes a step. */
const CONNECT = {
  http: web('http'),
  https: web('https'),
  grpc(host, port) {
    const client = new grpc.Client(`${host}:${port}`, grpc.credentials.createInsecure());
    const same = (bytes) => bytes;
    return (method, timeout) =>
      new Promise((resolve, reject) => {
        const options = { deadline: Date.now() + timeout };
        client.makeUnaryRequest(`/shop.Menu/${method}`, same, same, Buffer.from(method), options, (error) =>
          error ? reject(error) : resolve(),
        );
      });
  },
  async postgresql(host, port, password) {
    const pool = new pg.Pool({ host, port, password, user: 'app', database: 'shop', max: 1 });
    const client = (await pool.connect()).on('error', () => {});
    return (text, timeout) => {
      pool.options.connectionTimeoutMillis = timeout;
      return text === 'POOL' ? pool.connect() : client.query({ text, query_timeout: timeout });
    };
  },
  async redis(host, port, password) {
    const client = new Redis({ host, port, password, retryStrategy: null });
    await new Promise((resolve, reject) => client.on('ready', resolve).on('error', reject));
    return (key, timeout) => {
      client.options.commandTimeout = timeout;
      return client.get(key);
    };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [protocol, host, port, password, timeout, ...words] = line.split(' ');
  const steps = words.join(' ').split(';');
  try {
    const take = await CONNECT[protocol](host, Number(port), password);
    for (const step of steps.slice(0, -1)) await take(step, 60_000).catch(() => {});
    await take(steps.at(-1), Number(timeout));
    process.stdout.write('\0');
  } catch (error) {
    process.stdout.write(`${error}\0`);
  }
}
process.stdout.write('', () => process.exit());
