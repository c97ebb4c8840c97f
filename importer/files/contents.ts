import { isoOfNs } from '../../contract/nanoseconds.js';
import type { LogLine } from '../../contract/telemetry.js';

/** Enough to tell one from many, and to name some. */
const MAX_NAMES = 1000;

type Signal = 'metrics' | 'logs' | 'traces';

/** What the rows of a file turned out to hold, inside the window or not. */
export class Contents {
  readonly rows: Record<Signal, number> = { metrics: 0, logs: 0, traces: 0 };
  readonly components = new Set<string>();
  /** The instances of each component. */
  readonly instances = new Map<string, Set<string>>();
  readonly metrics = new Set<string>();
  readonly levels: Partial<Record<LogLine['level'], number>> = {};
  /** How many messages are nothing but numbers. */
  wordless = 0;
  /** Levels that rows state in a field, and that have no known meaning. */
  readonly strangeLevels = { rows: 0, names: new Set<string>() };
  /** Rows with no message, and the fields that they have instead. */
  readonly empty = { rows: 0, fields: new Set<string>() };
  /** The first row that was kept, or else the first. Its secrets are still in it. */
  sample: string | undefined;
  private sampleWasKept = false;
  private range: [bigint, bigint] | undefined;

  add(signal: Signal, timeNs: bigint, component: string, kept: boolean, describe: () => string): void {
    this.rows[signal]++;
    remember(this.components, component);
    this.range ??= [timeNs, timeNs];
    if (timeNs < this.range[0]) this.range[0] = timeNs;
    if (timeNs > this.range[1]) this.range[1] = timeNs;
    if (this.sample !== undefined && (this.sampleWasKept || !kept)) return;
    this.sample = `${isoOfNs(timeNs)} ${component} ${describe()}`;
    this.sampleWasKept = kept;
  }

  addLine({ level, message, attributes }: Omit<LogLine, 'time'>, statedLevel: string | undefined): void {
    if (/^[\d\s,;|.+-]+$/.test(message)) this.wordless++;
    this.levels[level] = (this.levels[level] ?? 0) + 1;
    if (level === 'unknown' && statedLevel) {
      this.strangeLevels.rows++;
      remember(this.strangeLevels.names, statedLevel);
    }
    if (message.trim()) return;
    this.empty.rows++;
    for (const name of Object.keys(attributes ?? {})) remember(this.empty.fields, name);
  }

  addInstance(component: string, instance: string): void {
    if (!this.instances.has(component) && this.instances.size < MAX_NAMES) this.instances.set(component, new Set());
    const known = this.instances.get(component);
    if (known) remember(known, instance);
  }

  addMetric(name: string): void {
    remember(this.metrics, name);
  }

  get times(): { first: string; last: string } | null {
    return this.range ? { first: isoOfNs(this.range[0]), last: isoOfNs(this.range[1]) } : null;
  }
}

function remember(names: Set<string>, name: string): void {
  if (names.size < MAX_NAMES) names.add(name);
}
