import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { IncompleteError } from '../../../contract/errors.js';
import { mount } from '../../sandbox/container.js';
import { onLifeline } from '../../sandbox/lifeline.js';
import { QUERY_TIMEOUT_S } from '../deadline.js';
import type { Installation } from './installation.js';

const MOST_SAMPLES = 5_000_000;
const START_WITHIN_MS = 60_000;
const KEPT_LOG_CHARS = 8000;

/** Runs Prometheus's programs on the files of one folder. None outlives this process. */
export class Programs {
  private readonly stops: (() => Promise<unknown>)[] = [];

  constructor(
    private readonly installation: Installation,
    private readonly dir: string,
  ) {}

  async backfill(file: string, blocks: string): Promise<void> {
    const { ended, log } = this.start('promtool', [
      'tsdb',
      'create-blocks-from',
      'openmetrics',
      '--quiet',
      file,
      blocks,
    ]);
    if ((await ended) !== 0) throw new IncompleteError(`promtool did not take the series: ${log()}`);
  }

  /** Gives its address once it is ready. */
  async serve(blocks: string, lookbackMs: number): Promise<string> {
    const config = join(this.dir, 'prometheus.yml');
    writeFileSync(config, '{}\n');
    const inContainer = 'image' in this.installation;
    const { child, log, name } = this.start('prometheus', [
      `--config.file=${config}`,
      `--storage.tsdb.path=${blocks}`,
      '--storage.tsdb.retention.time=100y',
      `--web.listen-address=${inContainer ? ':9090' : '127.0.0.1:0'}`,
      `--query.lookback-delta=${lookbackMs}ms`,
      `--query.timeout=${QUERY_TIMEOUT_S}s`,
      `--query.max-samples=${MOST_SAMPLES}`,
    ]);
    for (const from = Date.now(); !/Server is ready/.test(log()); await setTimeout(20)) {
      if (child.exitCode !== null || Date.now() - from > START_WITHIN_MS)
        throw new IncompleteError(`Prometheus did not start: ${log().slice(-1000)}`);
    }
    const address = inContainer
      ? (await execa('docker', ['port', name, '9090/tcp'])).stdout
      : /"Listening on".* address=(\S+)/.exec(log())?.[1];
    if (!address) throw new IncompleteError('Prometheus did not say where it listens. Use version 2.42 or later.');
    return `http://${address}`;
  }

  async stop(): Promise<void> {
    await Promise.all(this.stops.map((stop) => stop()));
  }

  private start(program: 'prometheus' | 'promtool', args: string[]) {
    const { installation, dir } = this;
    const name = `faultbed-${program}-${randomUUID()}`;
    const user = process.getuid ? ['--user', `${process.getuid()}:${process.getgid?.()}`] : [];
    const inContainer = (image: string) => [
      ...['docker', 'run', '--rm', '--name', name, '--publish', '127.0.0.1::9090', ...user],
      ...[...mount('type=bind', `src=${dir}`, `dst=${dir}`), '--env', `TMPDIR=${dir}`, '--entrypoint', program, image],
    ];
    const command = [...('image' in installation ? inContainer(installation.image) : [installation[program]]), ...args];
    const lastAct = 'image' in installation ? `docker rm -fv ${name}` : ':';
    // Windows ends a child with its parent.
    const onWindows = process.platform === 'win32';
    const [file = '', ...words] = onWindows ? command : ['/bin/sh', ...onLifeline(command, lastAct)];
    const env = { ...process.env, TMPDIR: dir };
    const child = spawn(file, words, { detached: !onWindows, env, stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
    let log = '';
    child.stderr?.setEncoding('utf8').on('data', (text) => {
      log = (log + text).slice(-KEPT_LOG_CHARS);
    });
    const ended = once(child, 'exit').then(([code]) => code as number | null);
    this.stops.push(() => {
      if (onWindows) child.kill();
      child.stdio[3]?.destroy();
      return ended;
    });
    return { child, ended, name, log: () => log };
  }
}
