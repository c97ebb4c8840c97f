import type { PodDriver, Vitals } from '../../simulator/platform/driver.js';
import type { Settings } from '../../simulator/settings.js';
import type { Restraints } from '../../simulator/subsystems/container.js';
import { NOWHERE, type Surroundings } from '../../simulator/surroundings.js';
import { newTallies } from '../../simulator/telemetry/counters.js';
import type { Life } from '../life.js';
import { Machine } from '../machine.js';
import type { News } from '../protocol.js';

/** One pod's container. Its process hears the news every second, and answers with its vitals. */
export class PodMachine extends Machine implements PodDriver {
  private around = NOWHERE;
  private latest: Vitals | null = null;
  /** A process that has yet to answer. It is told nothing more, so that news does not pile up while it is frozen. */
  private silent: Life | null = null;
  /** The controller starts a run's first pods before they have containers. What it asks of them waits here. */
  private readonly early: (() => void)[] = [];

  /** Does what was asked before the run began. */
  catchUp(): void {
    for (const order of this.early.splice(0)) order();
  }

  override begin(settings: Settings): void {
    this.latest = { memoryMb: this.lifecycle.spec.memory_mb, cpuUs: 0, tallies: newTallies() };
    this.onceRunning(() => super.begin(settings, this.news()));
  }

  override restrain(restraints: Restraints): void {
    this.onceRunning(() => super.restrain(restraints));
  }

  inform(around: Surroundings): void {
    const { life } = this;
    this.around = around;
    if (!life || !this.begun || life === this.silent) return;
    this.silent = life;
    life.channel.ask('inform', this.news()).then((reply) => {
      if (life !== this.life) return;
      this.silent = null;
      this.latest = reply?.answer ?? this.latest;
    });
  }

  /** They are about a second old. */
  vitals(): Vitals | null {
    return this.begun ? this.latest : null;
  }

  private news(): News {
    return { around: this.around, ports: this.yard.addresses.ports };
  }

  private onceRunning(order: () => void): void {
    if (this.life) order();
    else this.early.push(order);
  }
}
