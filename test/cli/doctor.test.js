import { expect, test } from 'vitest';
import { needs, testWith } from '../fixtures/needs.js';
import { startRedis } from '../fixtures/redis-server.js';
import { faultbed, workspace } from '../fixtures/workspace.js';

const at = workspace();
const NO_ENGINE = { DOCKER_HOST: `unix://${at('no.sock')}` };

async function examine(args, env) {
  const { stdout, exitCode } = await faultbed(['doctor', '--json', ...args], { env });
  return { stdout, exitCode, ...Object.fromEntries(JSON.parse(stdout).abilities.map((found) => [found.id, found])) };
}

test('on a bare machine, doctor says how to get each missing part, and does not fail', async () => {
  const env = { ...NO_ENGINE, PATH: at('empty'), ANTHROPIC_API_KEY: '', OPENAI_API_KEY: '' };
  const { stdout, exitCode } = await faultbed(['doctor'], { env });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^virtual +yes/m);
  for (const id of ['engine', 'sandbox', 'redis', 'keys'])
    expect(stdout).toMatch(new RegExp(`^${id} +no [^]*^${id}: `, 'm'));
});

testWith(
  needs.docker(),
  needs.redis(),
  needs.bubblewrap(),
)('doctor finds real parts, and shows no key', async (context) => {
  const { url } = await startRedis(context, at('good'));
  const { stdout, engine, sandbox, redis, keys } = await examine(['--redis', url], { OPENAI_API_KEY: 'sk-made-up' });
  expect([engine, sandbox, redis, keys].filter(({ available }) => !available)).toEqual([]);
  expect(stdout).not.toContain('sk-made-up');
});

testWith(needs.redis())('doctor fails a Redis that evicts keys, and one that is down', async (context) => {
  const server = await startRedis(context, at('evicting'), ['--maxmemory-policy', 'allkeys-lru']);
  const failing = (remedy) => ({ exitCode: 1, redis: { available: false, remedy: expect.stringContaining(remedy) } });
  expect(await examine(['--redis', server.url], NO_ENGINE)).toMatchObject(failing('noeviction'));
  await server.kill();
  expect(await examine(['--redis', server.url], NO_ENGINE)).toMatchObject(failing('ECONNREFUSED'));
});
