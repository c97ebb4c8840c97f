import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import PQueue from 'p-queue';
import { packagePath } from '../../contract/package.js';
import { type Outcome, outputOf } from '../../jobs/job.js';
import type { Desk, Opening, Question } from './host-side.js';

/** The incident's process ended by itself, as when the machine had no memory for it. */
export class IncidentLost extends Error {
  override name = 'IncidentLost';
}

/** A live incident, in a process of its own. The scenario never enters the one that runs the agent. */
export class HostedIncident {
  private host: { child: ChildProcess; ended: Promise<unknown> } | undefined;
  private readonly turns = new PQueue({ concurrency: 1 });

  constructor(
    private readonly opening: Opening,
    private readonly signal?: AbortSignal,
  ) {}

  get pid(): number | undefined {
    return this.host?.child.pid;
  }

  /** Brings the incident to its report. */
  async begin(): Promise<void> {
    this.signal?.throwIfAborted();
    const child = fork(packagePath('dist', 'api', 'live', 'host.js'), {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.host = { child, ended: once(child, 'exit') };
    this.signal?.addEventListener('abort', this.kill);
    await this.send({ open: this.opening });
  }

  ask<Name extends keyof Desk>(ask: Name, ...args: Parameters<Desk[Name]>): Promise<ReturnType<Desk[Name]>> {
    return this.send({ ask, args }) as Promise<ReturnType<Desk[Name]>>;
  }

  async close(): Promise<void> {
    this.signal?.removeEventListener('abort', this.kill);
    this.kill();
    await this.host?.ended;
  }

  private readonly kill = () => this.host?.child.kill('SIGKILL');

  private send(question: Question): Promise<unknown> {
    return this.turns.add(async () => {
      const { host } = this;
      if (!host) throw new Error('the incident has not begun');
      const answered = new Promise<Outcome<unknown>>((resolve) => host.child.once('message', resolve));
      host.child.send(question, () => {});
      const outcome = await Promise.race([answered, host.ended.then(() => null)]);
      this.signal?.throwIfAborted();
      if (!outcome) throw new IncidentLost("The incident's process ended before the attempt did.");
      return outputOf(outcome);
    });
  }
}
