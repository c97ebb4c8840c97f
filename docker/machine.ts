import type Dockerode from 'dockerode';
import { coresOf } from '../contract/system.js';
import { type Driver, Lifecycle, type Supervisor } from '../simulator/lifecycle.js';
import type { Sample } from '../simulator/recording.js';
import type { Settings } from '../simulator/settings.js';
import type { Restraints } from '../simulator/subsystems/container.js';
import { Channel } from './channel.js';
import { ignoreGone } from './engine.js';
import { launch } from './launch.js';
import { Life } from './life.js';
import type { News, Part } from './protocol.js';
import { BOOTING, type CpuLimits, cpuLimits, memoryLimits } from './resources.js';
import { readUsage } from './usage.js';
import type { Yard } from './yard.js';

/** What a machine has on a platform. */
export interface Berth {
  supervisor: Supervisor;
  containerName: string;
  cgroupParent: string | undefined;
  cpuLimits(cores: number): CpuLimits;
}

/** One instance's processes in a container. The engine takes time to obey, so its orders wait their turn. */
export class Machine implements Driver {
  readonly lifecycle: Lifecycle;
  /** The latest process to have got ready. */
  protected life: Life | null = null;
  /** Whether `life` has begun and has not been ended. */
  protected begun = false;
  private container: Dockerode.Container | null = null;
  private orders: Promise<unknown> = Promise.resolve();
  private wanted: Restraints | null = null;
  private listening = true;
  private readonly removal = new AbortController();

  constructor(
    protected readonly yard: Yard,
    private readonly part: Part,
    private readonly berth?: Berth,
  ) {
    this.lifecycle = new Lifecycle(this, part.stage, part.component, part.instance, berth?.supervisor);
  }

  /** Starts a process that the run begins with, and leaves it warm and listening. */
  async launch(): Promise<void> {
    const life = await this.spawn();
    await Promise.all([life.order('listen'), life.limit(this.limitsFor(this.lifecycle.spec.cpu_limit_cores))]);
    this.life = life;
  }

  async connect(): Promise<void> {
    const life = this.ready();
    await life.order('connect');
    life.usage.take(await readUsage(life.container), this.part.stage.scrapeEveryUs);
  }

  nowUs(): number {
    return this.yard.clock.elapsedUs();
  }

  /** After any backoff, the new process boots with no CPU limit. It takes no part until its startup time is over. */
  boot(readyAtUs: number, ready: () => void): void {
    const { clock } = this.yard;
    const wanted = AbortSignal.any([clock.signal, this.removal.signal]);
    const bootUp = async () => {
      await clock.sleepUntil(readyAtUs - 1e6 * this.lifecycle.spec.startup_s, wanted);
      const life = await this.spawn();
      life.usage.take(await readUsage(life.container), this.part.stage.scrapeEveryUs);
      await clock.sleepUntil(readyAtUs, wanted);
      this.life = life;
      this.listening = false;
      ready();
    };
    this.inTurn(() =>
      bootUp().catch((error) => {
        if (!this.removal.signal.aborted) throw error;
      }),
    );
  }

  begin(settings: Settings, news: News | null = null): void {
    const life = this.ready();
    this.begun = true;
    life.channel.ask('begin', { originUs: this.yard.clock.originUs, settings, news });
    if (!this.listening) life.channel.ask('listen');
    const unbidden = () => this.begun && life === this.life && !this.yard.clock.signal.aborted;
    const mourn = async () => {
      // Only the kernel kills a process that nobody here has ended, and it does so for memory.
      const oom = unbidden() && (await life.death()) === 'killed';
      if (unbidden()) this.lifecycle.crashed(oom);
    };
    life.channel.closed.then(mourn).catch(this.yard.fail);
  }

  configure(settings: Settings): void {
    this.ready().channel.ask('configure', settings);
  }

  restrain(restraints: Restraints): void {
    const life = this.ready();
    this.wanted = restraints;
    this.inTurn(async () => {
      if (restraints !== this.wanted || life.over) return;
      if (!restraints.frozen) await life.pause(false);
      await life.limit(this.limitsFor(restraints.cores));
      await life.pause(restraints.frozen);
    });
  }

  kill(): void {
    const life = this.ready();
    this.begun = false;
    this.wanted = null;
    this.inTurn(async () => {
      if (!life.over) await life.kill();
      await life.death();
    });
  }

  /** Gives up any boot, and removes the container. */
  remove(): void {
    this.removal.abort();
    this.inTurn(async () => void (await this.container?.remove({ force: true }).catch(ignoreGone)));
  }

  /** Call it a little before `timeUs`. A process that has not answered by `deadlineUs` counts as down. */
  async scrape(timeUs: number, deadlineUs: number): Promise<() => Sample> {
    const { life } = this;
    const { scraper } = this.lifecycle;
    if (!life || !this.begun) return () => scraper.sample(timeUs, null, null);
    const late = this.yard.clock
      .sleepUntil(deadlineUs)
      .then(() => new Promise<null>((resolve) => setImmediate(resolve, null)));
    const [scraped, usage] = await Promise.all([
      Promise.race([life.channel.ask('scrape', timeUs), late]),
      // A pod's container can be removed meanwhile, and the engine then ends its reply without a reading.
      readUsage(life.container).catch((error) => (this.removal.signal.aborted ? null : Promise.reject(error))),
    ]);
    return () => {
      if (life !== this.life) return scraper.sample(timeUs, null, null);
      const platform = life.usage.take(usage, this.part.stage.scrapeEveryUs);
      const waitedUs = life.usage.waitedUs(scraped?.answer.delayedUs ?? null);
      return scraper.sample(timeUs, platform && { ...platform, waitedUs }, scraped?.answer.process ?? null);
    };
  }

  private ready(): Life {
    if (!this.life) throw new Error(`${this.part.instance} has had no process`);
    return this.life;
  }

  private limitsFor(cores: number): CpuLimits {
    return (this.berth?.cpuLimits ?? cpuLimits)(cores);
  }

  /** Starts a process and warms it up. The first makes the container, and the rest use it again. */
  private async spawn(): Promise<Life> {
    const { part, berth } = this;
    const { site, clock, network, addresses } = this.yard;
    const { spec } = this.lifecycle;
    let { container } = this;
    let channel: Channel;
    clock.signal.throwIfAborted();
    if (container) {
      await container.update(BOOTING);
      channel = await Channel.attach(container, site);
      clock.signal.throwIfAborted();
      await container.start();
    } else {
      const limits = { ...memoryLimits(spec.memory_limit_mb), ...BOOTING, CgroupParent: berth?.cgroupParent };
      const name = berth?.containerName ?? part.instance;
      ({ container, channel } = await launch(site, { name, network, limits, threads: coresOf(spec) }));
      this.container = container;
    }
    const life = new Life(part.instance, container, channel);
    await life.order('prepare', { ...part, ...addresses.contactsOf(part) });
    return life;
  }

  /** No order is carried out after one has failed, or once the run has ended. */
  private inTurn(order: () => Promise<void>): void {
    this.orders = this.orders.then(() => this.yard.clock.signal.throwIfAborted()).then(order);
    this.orders.catch(this.yard.fail);
  }
}
