import { type Component, componentOf } from '../../contract/system.js';
import type { Behaviour, Host, Request } from '../effects.js';
import type { Reply } from '../failures.js';
import type { Stage } from '../play.js';
import type { LogRecord, Recording, Sample, SpanRecord } from '../recording.js';
import { Instance } from '../service/instance.js';
import { HEALTHY, type Settings } from '../settings.js';
import { emptyHistogram, observe } from '../telemetry/histogram.js';
import { Scraper } from '../telemetry/scrape.js';
import type { Clock } from './clock.js';
import { Core } from './core.js';
import { Life, type Network } from './kernel.js';

/** What all the machines of one run share. Without a recording, no telemetry is kept. */
export interface World {
  stage: Stage;
  clock: Clock;
  network: Network;
  recording: Recording | null;
  keeps(span: SpanRecord): boolean;
}

/** A host on the virtual clock. */
export class VirtualHost implements Host {
  readonly life: Life;
  readonly latencies = emptyHistogram();
  errors = 0;
  heldMb = 0;

  constructor(
    private readonly world: World,
    core: Core,
    private readonly spareMb: number,
    readonly exit: () => void,
  ) {
    this.life = new Life(world.clock, core, world.network);
  }

  nowUs(): number {
    return this.world.clock.nowUs;
  }

  spawn(behaviour: Behaviour): void {
    this.life.spawn(behaviour);
  }

  holdMemory(mb: number): void {
    this.heldMb = mb;
    if (mb > this.spareMb) this.exit();
  }

  log(record: LogRecord): void {
    if (this.life.alive) this.world.recording?.logs.push(record);
  }

  span(record: SpanRecord): void {
    if (this.world.keeps(record)) this.world.recording?.spans.push(record);
  }

  served(durationUs: number, failed: boolean): void {
    if (!this.world.recording) return;
    observe(this.latencies, durationUs);
    if (failed) this.errors++;
  }
}

interface Running {
  host: VirtualHost;
  life: Life;
  instance: Instance;
  serve(request: Request): Behaviour<Reply>;
}

/** The platform's side of one instance: it starts, limits, kills, restarts and scrapes the process. */
export class Machine {
  running: Running | null = null;
  readonly spec: Component;
  private readonly core = new Core();
  private readonly scraper: Scraper;
  private settings = HEALTHY;
  private restarting = false;

  constructor(
    private readonly world: World,
    private readonly component: string,
    private readonly name: string,
  ) {
    this.spec = componentOf(world.stage.system, component);
    this.scraper = new Scraper(component, name, this.spec.kind, world.stage.scrapeEveryUs);
    this.core.limit(this.spec.cpu_limit_cores);
    this.start(false);
  }

  configure(settings: Settings): void {
    this.settings = settings;
    this.scraper.configure(this.world.clock.nowUs, settings);
    this.core.limit(settings.cpuLimitCores ?? this.spec.cpu_limit_cores);
    if (!settings.running) this.kill();
    else if (!this.running) this.startSoon(false);
    this.running?.life.freeze(settings.frozen);
    this.running?.instance.configure(settings);
  }

  scrape(): Sample {
    const { running, core } = this;
    const platform = running && {
      cpuUs: core.usedUs,
      throttledUs: core.throttledUs,
      memoryMb: this.spec.memory_mb + running.host.heldMb,
    };
    core.usedUs = 0;
    core.throttledUs = 0;
    const process =
      running && !this.settings.frozen
        ? {
            readings: running.instance.readings(),
            latencies: running.host.latencies.slice(),
            errors: running.host.errors,
          }
        : null;
    return this.scraper.sample(this.world.clock.nowUs, platform, process);
  }

  private start(afterCrash: boolean): void {
    const { world, spec } = this;
    const host = new VirtualHost(world, this.core, spec.memory_limit_mb - spec.memory_mb, () => {
      this.kill();
      this.startSoon(true);
    });
    const instance = new Instance(host, world.stage, this.component, this.name, this.settings);
    this.running = { host, life: host.life, instance, serve: (request) => instance.serve(request) };
    host.life.freeze(this.settings.frozen);
    this.scraper.started(world.clock.nowUs, afterCrash);
  }

  private startSoon(afterCrash: boolean): void {
    if (this.restarting) return;
    const { clock } = this.world;
    this.restarting = true;
    clock.at(clock.nowUs + Math.round(1e6 * this.spec.startup_s), () => {
      this.restarting = false;
      if (this.settings.running) this.start(afterCrash);
    });
  }

  private kill(): void {
    if (!this.running) return;
    this.running.life.alive = false;
    this.running.life.freeze(false);
    this.running = null;
  }
}
