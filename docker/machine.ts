import { componentOf } from '../contract/system.js';
import { type Driver, Lifecycle } from '../simulator/lifecycle.js';
import type { Sample } from '../simulator/recording.js';
import type { Settings } from '../simulator/settings.js';
import type { Restraints } from '../simulator/subsystems/container.js';
import { Channel } from './channel.js';
import { launch, type Site } from './launch.js';
import { cpuLimits, Life } from './life.js';
import type { Part } from './protocol.js';
import type { RunClock } from './run-clock.js';
import { readUsage } from './usage.js';

/** One instance's processes in a container. The engine takes time to obey, so its orders wait their turn. */
export class Machine implements Driver {
  readonly lifecycle: Lifecycle;
  private orders: Promise<unknown> = Promise.resolve();
  private fail: (error: unknown) => void = () => {};
  private wanted: Restraints | null = null;
  /** Whether `life` has begun and has not been ended. */
  private begun = false;
  private listening = true;

  /** Starts the container, and leaves it warm and listening. */
  static async launch(site: Site, clock: RunClock, part: Part, network: string): Promise<Machine> {
    const spec = componentOf(part.stage.system, part.component);
    const bytes = Math.round(1024 * 1024 * spec.memory_limit_mb);
    const { container, channel } = await launch(site, part.instance, network, {
      Memory: bytes,
      MemorySwap: bytes,
      ...cpuLimits(null),
    });
    const life = new Life(part.instance, container, channel, null);
    await life.order('prepare', part);
    await Promise.all([life.order('listen'), life.limit(spec.cpu_limit_cores)]);
    return new Machine(site, clock, part, life);
  }

  private constructor(
    private readonly site: Site,
    private readonly clock: RunClock,
    private readonly part: Part,
    private life: Life,
  ) {
    this.lifecycle = new Lifecycle(this, part.stage, part.component, part.instance);
  }

  async connect(): Promise<void> {
    await this.life.order('connect');
    this.life.usage.take(await readUsage(this.life.container), this.part.stage.scrapeEveryUs);
  }

  /** Begins the first life. It settles only if the engine fails, or a process dies in a way that no run allows. */
  supervise(): Promise<never> {
    return new Promise((_, reject) => {
      this.fail = reject;
      this.lifecycle.start();
    });
  }

  nowUs(): number {
    return Math.max(0, this.clock.nowUs());
  }

  /** The new process boots with no CPU limit, and takes no part in the run until its startup time is over. */
  boot(readyAtUs: number, ready: () => void): void {
    const { clock, part } = this;
    const { container } = this.life;
    this.inTurn(async () => {
      await container.update(cpuLimits(null));
      const life = new Life(part.instance, container, await Channel.attach(container, this.site), null);
      clock.signal.throwIfAborted();
      await container.start();
      await life.order('prepare', part);
      life.usage.take(await readUsage(container), part.stage.scrapeEveryUs);
      await clock.sleepUntil(readyAtUs);
      this.life = life;
      this.listening = false;
      ready();
    });
  }

  begin(settings: Settings): void {
    const { life } = this;
    this.begun = true;
    life.channel.ask('begin', { originUs: this.clock.originUs, settings });
    if (!this.listening) life.channel.ask('listen');
    life.channel.closed.then(() => this.begun && life === this.life && this.lifecycle.crashed());
  }

  configure(settings: Settings): void {
    this.life.channel.ask('configure', settings);
  }

  restrain(restraints: Restraints): void {
    const { life } = this;
    this.wanted = restraints;
    this.inTurn(async () => {
      if (restraints !== this.wanted || life.over) return;
      if (!restraints.frozen) await life.pause(false);
      await life.limit(restraints.cores);
      await life.pause(restraints.frozen);
    });
  }

  kill(): void {
    const { life } = this;
    this.begun = false;
    this.wanted = null;
    this.inTurn(async () => {
      if (!life.over) await life.kill();
      await life.death();
    });
  }

  /** Call it a little before `timeUs`. A process that has not answered by `deadlineUs` counts as down. */
  async scrape(timeUs: number, deadlineUs: number): Promise<() => Sample> {
    const { life, clock } = this;
    const { scraper } = this.lifecycle;
    if (!this.begun) return () => scraper.sample(timeUs, null, null);
    const late = clock.sleepUntil(deadlineUs).then(() => new Promise<null>((resolve) => setImmediate(resolve, null)));
    const [process, usage] = await Promise.all([
      Promise.race([life.channel.ask('scrape', timeUs), late]),
      readUsage(life.container),
    ]);
    return () => {
      if (life !== this.life) return scraper.sample(timeUs, null, null);
      const platform = life.usage.take(usage, this.part.stage.scrapeEveryUs);
      return scraper.sample(timeUs, platform, process?.answer ?? null);
    };
  }

  /** No order is carried out after one has failed, or once the run has ended. */
  private inTurn(order: () => Promise<void>): void {
    this.orders = this.orders.then(() => this.clock.signal.throwIfAborted()).then(order);
    this.orders.catch(this.fail);
  }
}
