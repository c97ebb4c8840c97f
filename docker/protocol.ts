import type { Settings } from '../simulator/settings.js';
import type { SpanRecord } from '../simulator/span-table.js';
import type { Stage } from '../simulator/stage.js';
import type { ProcessScrape } from '../simulator/telemetry/counters.js';

/** Who a process is. The users' process has the component and the instance "users". */
export interface Part {
  stage: Stage;
  component: string;
  instance: string;
}

/** What the coordinator can ask of a process. Orders go to its standard input, one JSON line each. */
export interface Orders {
  /** Warms the process up. It is the first order. */
  prepare(part: Part): Promise<void>;
  /** The kernel's monotonic clock, which all containers share. */
  clockUs(): number;
  listen(): Promise<void>;
  /** Waits until every peer is connected. */
  connect(): Promise<void>;
  /** Starts the service code. `originUs` is the run's time 0 on the monotonic clock. */
  begin(start: { originUs: number; settings: Settings }): void;
  configure(settings: Settings): void;
  /** Reads the metrics at this time of the run. */
  scrape(atUs: number): Promise<ProcessScrape>;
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
