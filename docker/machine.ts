import { EventEmitter, once } from 'node:events';
import { type Component, componentOf } from '../contract/system.js';
import type { Sample } from '../simulator/recording.js';
import { HEALTHY, type Settings } from '../simulator/settings.js';
import { Scraper } from '../simulator/telemetry/scrape.js';
import { Channel } from './channel.js';
import { launch, type Site } from './launch.js';
import { cpuLimits, Life } from './life.js';
import type { Part } from './protocol.js';
import type { RunClock } from './run-clock.js';
import { readUsage } from './usage.js';

/** The platform's side of one instance: it limits, pauses, kills, restarts and scrapes the container. */
export class Machine {
  readonly spec: Component;
  private readonly scraper: Scraper;
  private readonly changes = new EventEmitter();
  private settings = HEALTHY;
  /** Whether `life` has begun and has not been stopped. */
  private serving = true;

  /** Starts the container, and leaves it warm and listening. */
  static async launch(site: Site, clock: RunClock, part: Part, network: string): Promise<Machine> {
    const bytes = Math.round(1024 * 1024 * componentOf(part.stage.system, part.component).memory_limit_mb);
    const { container, channel } = await launch(site, part.instance, network, {
      Memory: bytes,
      MemorySwap: bytes,
      ...cpuLimits(null),
    });
    const machine = new Machine(site, clock, part, new Life(part.instance, container, channel, null));
    await machine.life.order('prepare', part);
    await Promise.all([machine.life.order('listen'), machine.life.limit(machine.spec.cpu_limit_cores)]);
    return machine;
  }

  private constructor(
    private readonly site: Site,
    private readonly clock: RunClock,
    private readonly part: Part,
    private life: Life,
  ) {
    this.spec = componentOf(part.stage.system, part.component);
    this.scraper = new Scraper(part.component, part.instance, this.spec.kind, part.stage.scrapeEveryUs);
  }

  async connect(): Promise<void> {
    await this.life.order('connect');
    this.life.usage.take(await readUsage(this.life.container), this.part.stage.scrapeEveryUs);
  }

  configure(settings: Settings): void {
    this.settings = settings;
    this.scraper.configure(this.clock.nowUs(), settings);
    if (this.serving) this.life.channel.ask('configure', settings);
    this.changes.emit('change');
  }

  /** Keeps the container as its settings say, life after life, until the clock's signal aborts. */
  async supervise(): Promise<never> {
    this.begin(false);
    for (;;) {
      const crashed = await this.serve();
      await this.restart(crashed);
    }
  }

  /** Call it a little before `timeUs`. A process that has not answered by `deadlineUs` counts as down. */
  async scrape(timeUs: number, deadlineUs: number): Promise<() => Sample> {
    const { life, clock, scraper } = this;
    if (!this.serving) return () => scraper.sample(timeUs, null, null);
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

  private begin(afterCrash: boolean): void {
    this.life.channel.ask('begin', { originUs: this.clock.originUs, settings: this.settings });
    this.scraper.started(Math.max(0, this.clock.nowUs()), afterCrash);
    this.serving = true;
  }

  /** Has the engine enforce the settings until the process ends, and says whether it crashed. */
  private async serve(): Promise<boolean> {
    const { life } = this;
    while (!life.over && this.settings.running) {
      const { settings } = this;
      if (!settings.frozen) await life.pause(false);
      await life.limit(settings.cpuLimitCores ?? this.spec.cpu_limit_cores);
      await life.pause(settings.frozen);
      if (settings === this.settings) await Promise.race([this.change(), life.channel.closed]);
    }
    const crashed = life.over;
    this.serving = false;
    if (!crashed) await life.kill();
    return crashed;
  }

  /** The new process boots with no CPU limit, and takes no part in the run until its startup time is over. */
  private async restart(crashed: boolean): Promise<void> {
    const { clock, part } = this;
    const { container } = this.life;
    let fromUs = clock.nowUs();
    let afterCrash = crashed;
    await this.life.death();
    while (!this.settings.running) {
      await this.change();
      [fromUs, afterCrash] = [clock.nowUs(), false];
    }
    await container.update(cpuLimits(null));
    const life = new Life(part.instance, container, await Channel.attach(container, this.site), null);
    clock.signal.throwIfAborted();
    await container.start();
    await life.order('prepare', part);
    life.usage.take(await readUsage(container), part.stage.scrapeEveryUs);
    await clock.sleepUntil(fromUs + 1e6 * this.spec.startup_s);
    this.life = life;
    if (!this.settings.running) return;
    this.begin(afterCrash);
    life.channel.ask('listen');
  }

  private change(): Promise<unknown> {
    return once(this.changes, 'change', { signal: this.clock.signal });
  }
}
