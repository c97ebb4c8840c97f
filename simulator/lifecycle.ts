import { type Component, componentOf } from '../contract/system.js';
import { HEALTHY, type Settings } from './settings.js';
import type { Stage } from './stage.js';
import { type Restraints, restraintsOf } from './subsystems/container.js';
import { Scraper } from './telemetry/scrape.js';

/** What a runtime can do to the processes of one instance. It decides nothing. */
export interface Driver {
  nowUs(): number;
  /** Gets a new process ready to begin, and calls back no sooner than `readyAtUs`. */
  boot(readyAtUs: number, ready: () => void): void;
  /** Starts the service code in the process that is ready. */
  begin(settings: Settings): void;
  /** Passes new settings to the service code that has begun. */
  configure(settings: Settings): void;
  /** Holds the process that has begun to these, from outside. */
  restrain(restraints: Restraints): void;
  /** Ends the process, begun or only ready, or clears away one that has died. */
  kill(): void;
}

/** What a platform adds to the lives of an instance. */
export interface Supervisor {
  began(nowUs: number): void;
  /** Gives the time to wait before the next start. */
  died(nowUs: number, oom: boolean): number;
}

/** The lives of one instance: when it starts, stops and restarts, and under what limits. Both runtimes use this. */
export class Lifecycle {
  readonly spec: Component;
  readonly scraper: Scraper;
  private state: 'down' | 'booting' | 'up' = 'down';
  private settings = HEALTHY;

  constructor(
    private readonly driver: Driver,
    { system, scrapeEveryUs }: Stage,
    component: string,
    instance: string,
    private readonly supervisor?: Supervisor,
  ) {
    this.spec = componentOf(system, component);
    this.scraper = new Scraper(component, instance, this.spec.kind, scrapeEveryUs);
  }

  get up(): boolean {
    return this.state === 'up';
  }

  /** Begins the first life, whose process the runtime has ready when the run starts. */
  start(): void {
    this.begin(false);
  }

  /** Gives a new pod its first life: at once if its process is ready, and otherwise after its startup time. */
  launch(settings: Settings, ready: boolean): void {
    this.settings = settings;
    if (ready) this.start();
    else this.configure(settings);
  }

  /** Ends it for good. */
  stop(): void {
    this.configure({ ...this.settings, running: false });
  }

  /** Settings outlast a restart. */
  configure(settings: Settings): void {
    const { driver } = this;
    this.settings = settings;
    this.scraper.sidecar.configure(driver.nowUs(), settings);
    if (!this.up) this.bootIfWanted(false);
    else if (!settings.running) this.end();
    else {
      driver.restrain(restraintsOf(settings, this.spec));
      driver.configure(settings);
    }
  }

  /** The runtime calls this when the process has exited, or been killed for its memory. */
  crashed(oom = false): void {
    if (!this.up) return;
    this.end();
    this.bootIfWanted(true, this.supervisor?.died(this.driver.nowUs(), oom));
  }

  private end(): void {
    this.state = 'down';
    this.driver.kill();
  }

  private bootIfWanted(afterCrash: boolean, backoffUs = 0): void {
    if (this.state !== 'down' || !this.settings.running) return;
    this.state = 'booting';
    const readyAtUs = this.driver.nowUs() + backoffUs + Math.round(1e6 * this.spec.startup_s);
    this.driver.boot(readyAtUs, () => (this.settings.running ? this.begin(afterCrash) : this.end()));
  }

  private begin(afterCrash: boolean): void {
    this.state = 'up';
    this.driver.begin(this.settings);
    this.driver.restrain(restraintsOf(this.settings, this.spec));
    this.scraper.started(this.driver.nowUs(), afterCrash);
    this.supervisor?.began(this.driver.nowUs());
  }
}
