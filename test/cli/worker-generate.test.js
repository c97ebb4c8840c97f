import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { sha256 } from '../../contract/digest.js';
import { needs, testWith } from '../fixtures/needs.js';
import { background, startRedis, until } from '../fixtures/redis-server.js';
import { BIN, faultbed, workspace } from '../fixtures/workspace.js';

const at = workspace();
const withRedis = testWith(needs.redis());
const CASES = 24;

const start = (context, server, ...args) =>
  background(context, process.execPath, [BIN, ...args, '--redis', server.url]);
const storedCases = (dir) =>
  existsSync(join(dir, 'hidden', 'cases')) ? readdirSync(join(dir, 'hidden', 'cases')).length : 0;

function digestsIn(dir) {
  const files = readdirSync(dir, { recursive: true }).filter((name) => statSync(join(dir, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, sha256(readFileSync(join(dir, name)))]));
}

describe('generate --redis', () => {
  withRedis(
    'makes the local testbed, byte for byte, though a worker, Redis and itself are killed',
    async (context) => {
      const server = await startRedis(context, at('redis'));
      const generate = ['generate', '--spec', 'smoke', '--cases', `${CASES}`, '--seed', 'a test of many machines'];
      const local = faultbed([...generate, '--workers', '1', '--out', at('local')]);
      const worker = () => start(context, server, 'worker', '--workers', '1');
      const coordinator = () => start(context, server, ...generate, '--out', at('spread'));
      async function afterAnotherCase(kill) {
        const before = storedCases(at('spread'));
        await until(() => expect(storedCases(at('spread'))).toBeGreaterThan(before));
        await kill();
      }

      const [firstCoordinator, firstWorker] = [coordinator(), worker()];
      await afterAnotherCase(firstWorker.kill);
      await server.kill();
      await firstCoordinator.said('Lost Redis');
      await server.start();
      worker();
      await firstCoordinator.said('Redis is back');
      await afterAnotherCase(firstCoordinator.kill);
      expect(storedCases(at('spread'))).toBeLessThan(CASES);

      expect((await coordinator().ended).exitCode).toBe(0);
      expect((await local).exitCode).toBe(0);
      expect(storedCases(at('spread'))).toBe(CASES);
      expect(digestsIn(at('spread'))).toEqual(digestsIn(at('local')));
    },
    400_000,
  );

  withRedis(
    "refuses a worker with another catalog, and lets the next use its own copy's mechanism",
    async (context) => {
      const server = await startRedis(context, at('redis-2'));
      for (const folder of ['faults', 'mechanisms']) mkdirSync(at('ours', folder), { recursive: true });
      const hang = readFileSync(new URL('../../catalogs/faults/hang.yaml', import.meta.url), 'utf8');
      const mechanism = new URL(
        `../../dist/faults/mechanisms/${/^mechanism: (\S+)/m.exec(hang)[1]}.js`,
        import.meta.url,
      );
      writeFileSync(at('ours', 'mechanisms', 'own.mjs'), `export { default } from '${mechanism}';`);
      // The same symptoms under two ids cannot be told apart, so the fault is tried and then rejected.
      writeFileSync(
        at('ours', 'faults', 'twin.yaml'),
        hang.replace(/^id: .*/m, 'id: twin').replace(/^mechanism: .*/m, 'mechanism: own'),
      );
      cpSync(at('ours'), at('theirs'), { recursive: true });
      writeFileSync(
        at('twin.yaml'),
        'extends: smoke\ncases: 1\ncategories: {process: 1}\nfaults: [twin]\nmax_attempts: 2',
      );

      const generating = start(
        context,
        server,
        'generate',
        '--spec',
        at('twin.yaml'),
        '--catalog',
        at('ours'),
        '--seed',
        'a test of catalogs',
        '--out',
        at('twin'),
      );
      start(context, server, 'worker');
      await generating.said('it has another catalog');
      renameSync(at('ours'), at('out of reach'));
      start(context, server, 'worker', '--workers', '1', '--catalog', at('theirs'));
      await generating.ended;
      expect(generating.output()).toMatch(/twin, easy: the last failed answerable.* hold that should not: \S+\/hang/);
    },
  );
});
