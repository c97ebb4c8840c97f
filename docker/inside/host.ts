import { createLogger, format, transports } from 'winston';
import type { Behaviour, Host } from '../../simulator/effects.js';
import type { EventRecord } from '../../simulator/recording.js';
import type { SpanSource, SpanWriter } from '../../simulator/span-table.js';
import { CRASH_EXIT_CODE, type Report } from '../protocol.js';
import { type Caller, Kernel } from './kernel.js';
import type { Memory } from './memory.js';
import { Meters } from './meters.js';
import type { Processor } from './processor.js';

const logger = createLogger({ level: 'debug', format: format.json(), transports: [new transports.Console()] });

/** Writes to a pipe are synchronous on Linux, so what is reported survives a kill. */
export function report(reports: Report[]): void {
  process.stderr.write(reports.map((line) => `${JSON.stringify(line)}\n`).join(''));
}

/** A host that is a real process. */
export class ProcessHost implements Host {
  readonly kernel: Kernel;
  readonly meters = new Meters();
  private readonly unsent: Report[] = [];

  constructor(
    originUs: number,
    call: Caller,
    processor: Processor,
    private readonly memory: Memory | null,
  ) {
    this.kernel = new Kernel(originUs, call, processor, () => this.flush());
  }

  nowUs(): number {
    return this.kernel.nowUs;
  }

  spawn(behaviour: Behaviour): void {
    this.kernel.spawn(behaviour);
  }

  holdMemory(mb: number): void {
    this.flush();
    this.memory?.hold(mb);
  }

  exit(): void {
    this.kernel.alive = false;
    // The logger's stream needs a turn to write its last line.
    setImmediate(() => process.exit(CRASH_EXIT_CODE));
  }

  event(record: EventRecord): void {
    logger.info(record.event, { record });
  }

  spans(source: SpanSource): SpanWriter {
    return {
      write: (trace, id, parent, startUs, durationUs, code, attempt) =>
        this.unsent.push({ span: { ...source, trace, id, parent, startUs, durationUs, code, attempt } }),
    };
  }

  served(durationUs: number, failed: boolean): void {
    this.meters.served(durationUs, failed);
  }

  private flush(): void {
    if (this.unsent.length > 0) report(this.unsent.splice(0));
  }
}
