import { coresOf } from '../../contract/system.js';
import { type Driver, Lifecycle } from '../lifecycle.js';
import type { Sample } from '../recording.js';
import { Instance } from '../service/instance.js';
import type { Settings } from '../settings.js';
import type { Restraints } from '../subsystems/container.js';
import { VirtualHost, type World } from './host.js';
import type { Life } from './kernel.js';
import { Processor } from './processor.js';

/** One instance's processes on the virtual clock. */
export class Machine implements Driver {
  running: { host: VirtualHost; life: Life; instance: Instance } | null = null;
  readonly lifecycle: Lifecycle;
  private readonly processor: Processor;

  constructor(
    private readonly world: World,
    private readonly component: string,
    private readonly name: string,
  ) {
    this.lifecycle = new Lifecycle(this, world.stage, component, name);
    this.processor = new Processor(coresOf(this.lifecycle.spec));
    this.lifecycle.start();
  }

  nowUs(): number {
    return this.world.clock.nowUs;
  }

  boot(readyAtUs: number, ready: () => void): void {
    this.world.clock.at(readyAtUs, ready);
  }

  begin(settings: Settings): void {
    const { world, lifecycle } = this;
    const spareMb = lifecycle.spec.memory_limit_mb - lifecycle.spec.memory_mb;
    const host = new VirtualHost(world, this.processor, spareMb, () => lifecycle.crashed());
    const instance = new Instance(host, world.stage, this.component, this.name, settings);
    this.running = { host, life: host.life, instance };
  }

  configure(settings: Settings): void {
    this.running?.instance.configure(settings);
  }

  restrain({ cores, frozen }: Restraints): void {
    this.processor.limit(cores);
    this.running?.life.freeze(frozen);
  }

  kill(): void {
    if (!this.running) return;
    this.running.life.alive = false;
    this.running.life.freeze(false);
    this.running = null;
  }

  scrape(): Sample {
    const { running, lifecycle } = this;
    const { cpuUs, throttledUs } = this.processor.takeUsage();
    const platform = running && { cpuUs, throttledUs, memoryMb: lifecycle.spec.memory_mb + running.host.heldMb };
    const process =
      running && !running.life.held
        ? {
            readings: running.instance.readings(),
            latencies: running.host.latencies.slice(),
            errors: running.host.errors,
          }
        : null;
    return lifecycle.scraper.sample(this.nowUs(), platform, process);
  }
}
