import type Dockerode from 'dockerode';
import { IncompleteError } from '../contract/errors.js';
import type { Channel } from './channel.js';
import { ignoreGone } from './engine.js';
import { CRASH_EXIT_CODE, type Orders } from './protocol.js';
import type { CpuLimits } from './resources.js';
import { UsageMeter } from './usage.js';

const KILLED_EXIT_CODE = 137;
const FREEZE_TRIES = 10;

/** One process in one container, from its start to its death, and what the engine has been told to do to it. */
export class Life {
  over = false;
  readonly usage = new UsageMeter();
  private paused = false;
  private limits = '';

  constructor(
    private readonly name: string,
    readonly container: Dockerode.Container,
    readonly channel: Channel,
  ) {
    channel.closed.then(() => {
      this.over = true;
    });
  }

  /** Gives an order that the process must live to answer. */
  async order<Name extends keyof Orders>(name: Name, ...argument: Parameters<Orders[Name]>): Promise<void> {
    if (!(await this.channel.ask(name, ...argument))) throw this.failure(await this.exitCode());
  }

  async limit(limits: CpuLimits): Promise<void> {
    if (JSON.stringify(limits) === this.limits) return;
    this.limits = JSON.stringify(limits);
    await this.steer(this.container.update(limits));
  }

  async pause(paused: boolean): Promise<void> {
    if (paused === this.paused) return;
    this.paused = paused;
    await this.steer(paused ? this.freeze(FREEZE_TRIES) : this.container.unpause());
  }

  async kill(): Promise<void> {
    await this.steer(this.container.kill().catch(ignoreGone));
    await this.channel.closed;
  }

  /** Waits for the end. A crash that service code asked for, or a kill, is part of the run; anything else ends it. */
  async death(): Promise<'crashed' | 'killed'> {
    const code = await this.exitCode();
    if (code !== CRASH_EXIT_CODE && code !== KILLED_EXIT_CODE) throw this.failure(code);
    return code === CRASH_EXIT_CODE ? 'crashed' : 'killed';
  }

  async exitCode(): Promise<number> {
    await this.channel.closed;
    return (await this.container.wait()).StatusCode;
  }

  failure(code: number): Error {
    const how = code === KILLED_EXIT_CODE ? 'was killed, perhaps for lack of memory' : `ended with exit code ${code}`;
    return new IncompleteError(`The container of ${this.name} ${how}.\n${this.channel.lastWords}`.trim());
  }

  /** On cgroup v1 a process must get a core in order to be frozen, and the engine gives up on one that is slow to. */
  private async freeze(tries: number): Promise<void> {
    await this.container.pause().catch((error: Error) => {
      if (tries === 1 || !error.message.includes('unable to freeze')) throw error;
      return this.freeze(tries - 1);
    });
  }

  /** The engine refuses to steer a process that has just died, before the channel has told of it. */
  private async steer(request: Promise<unknown>): Promise<void> {
    try {
      await request;
    } catch (error) {
      const gracePassed = new Promise((resolve) => setTimeout(resolve, 10_000).unref());
      await Promise.race([this.channel.closed, gracePassed]);
      if (!this.over) throw error;
    }
  }
}
