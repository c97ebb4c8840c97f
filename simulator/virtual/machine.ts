import { coresOf } from '../../contract/system.js';
import { type Driver, Lifecycle, type Supervisor } from '../lifecycle.js';
import type { PodDriver, Vitals } from '../platform/driver.js';
import type { Sample } from '../recording.js';
import { Instance } from '../service/instance.js';
import type { Settings } from '../settings.js';
import type { Restraints } from '../subsystems/container.js';
import { NOWHERE, type Surroundings } from '../surroundings.js';
import { VirtualHost, type World } from './host.js';
import type { Life } from './kernel.js';
import type { NodeCores } from './node-cores.js';
import { Processor } from './processor.js';

/** What a machine has on a platform. */
interface Berth {
  supervisor: Supervisor;
  cores: NodeCores | null;
  remove(): void;
}

/** One instance's processes on the virtual clock. */
export class Machine implements Driver, PodDriver {
  running: { host: VirtualHost; life: Life; instance: Instance } | null = null;
  readonly lifecycle: Lifecycle;
  private readonly processor: Processor;
  private around = NOWHERE;
  private usedAtStartUs = 0;

  constructor(
    private readonly world: World,
    private readonly component: string,
    private readonly name: string,
    private readonly berth?: Berth,
  ) {
    this.lifecycle = new Lifecycle(this, world.stage, component, name, berth?.supervisor);
    this.processor = new Processor(coresOf(this.lifecycle.spec), berth?.cores);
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
    const host = new VirtualHost(world, this.processor, spareMb, (oom) => lifecycle.crashed(oom));
    const instance = new Instance(host, world.stage, this.component, this.name, settings);
    instance.inform(this.around);
    this.usedAtStartUs = this.processor.usedUs;
    this.running = { host, life: host.life, instance };
  }

  inform(around: Surroundings): void {
    this.around = around;
    this.running?.instance.inform(around);
  }

  vitals(): Vitals | null {
    const { running } = this;
    if (!running) return null;
    const memoryMb = this.lifecycle.spec.memory_mb + running.host.heldMb;
    return { memoryMb, cpuUs: this.processor.usedUs - this.usedAtStartUs, tallies: running.instance.tallies };
  }

  remove(): void {
    this.berth?.remove();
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
    const { cpuUs, throttledUs, waitedUs } = this.processor.takeUsage();
    const platform = running && {
      cpuUs,
      throttledUs,
      waitedUs,
      memoryMb: lifecycle.spec.memory_mb + running.host.heldMb,
    };
    const process =
      running && !running.life.held
        ? {
            readings: running.instance.readings(),
            latencies: running.host.latencies.slice(),
            errors: running.host.errors,
            tallies: this.berth && { ...running.instance.tallies },
            routes: running.instance.routes(),
            added: running.instance.added?.tallies(),
          }
        : null;
    return lifecycle.scraper.sample(this.nowUs(), platform, process);
  }
}
