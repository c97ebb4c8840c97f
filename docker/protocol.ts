import type { Vitals } from '../simulator/platform/driver.js';
import type { Settings } from '../simulator/settings.js';
import type { SpanRecord } from '../simulator/span-table.js';
import type { Stage } from '../simulator/stage.js';
import type { Surroundings } from '../simulator/surroundings.js';
import type { ProcessScrape } from '../simulator/telemetry/counters.js';

/** A run's containers share one network namespace, so an instance's address is a port on loopback. */
export type Ports = Record<string, number>;

/** Who a process is. The users' process has the component and the instance "users". */
export interface Part {
  stage: Stage;
  component: string;
  instance: string;
}

/** Where a process listens, and whom it calls. */
export interface Contacts {
  ports: Ports;
  /** The instances that it connects to before the run. It finds any other at its first call. */
  peers: string[];
}

/** How things stand on a platform. A pod that has no port is gone. */
export interface News {
  around: Surroundings;
  ports: Ports;
}

export interface Scraped {
  process: ProcessScrape;
  /** For how long it has been ready to run with no core, for whatever reason. Null if the kernel does not count that. */
  delayedUs: number | null;
}

/** What the coordinator can ask of a process. Orders go to its standard input, one JSON line each. */
export interface Orders {
  /** Warms the process up. It is the first order. */
  prepare(part: Part & Contacts): Promise<void>;
  /** The kernel's monotonic clock, which all containers share. */
  clockUs(): number;
  /** The path of its cgroup, on cgroup v1. */
  cgroup(): string | null;
  listen(): Promise<void>;
  /** Waits until every peer is connected. */
  connect(): Promise<void>;
  /** Starts the service code. `originUs` is the run's time 0 on the monotonic clock. */
  begin(start: { originUs: number; settings: Settings; news: News | null }): void;
  configure(settings: Settings): void;
  /** The users have no vitals. */
  inform(news: News): Vitals | null;
  /** Reads the metrics at this time of the run. */
  scrape(atUs: number): Promise<Scraped>;
  /** Waits until no task is left. Only the users run out of tasks. */
  drain(): Promise<void>;
}

export interface Order {
  id: number;
  name: keyof Orders;
  argument: unknown;
}

/** A line of standard error. Standard output holds the log alone. */
export type Report = { span: SpanRecord } | { id: number; answer: unknown };

/** The exit code of a crash that service code asked for. */
export const CRASH_EXIT_CODE = 70;
