import type { Behaviour, Host } from '../effects.js';
import type { EventRecord, Recording } from '../recording.js';
import type { SpanSource, SpanTable, SpanWriter } from '../span-table.js';
import type { Stage } from '../stage.js';
import { emptyHistogram, observe } from '../telemetry/histogram.js';
import type { Clock } from './clock.js';
import { Life, type Network } from './kernel.js';
import type { Processor } from './processor.js';

/** The spans that a recording keeps: all that begin in one period and, from before it, those of some traces. */
export interface Keeps {
  fromUs: number;
  toUs: number;
  earlier: { sampled(trace: number): boolean } | null;
}

/** What all the machines of one run share. Without a recording, no telemetry is kept. */
export interface World {
  stage: Stage;
  clock: Clock;
  network: Network;
  recording: Recording | null;
  keeps: Keeps;
}

class TableWriter implements SpanWriter {
  /** The shape of a first attempt that succeeded, as nearly all do. */
  private usual = -1;

  constructor(
    private readonly table: SpanTable | undefined,
    private readonly keeps: Keeps,
    private readonly source: SpanSource,
  ) {}

  write(
    trace: number,
    id: number,
    parent: number,
    startUs: number,
    durationUs: number,
    code: string | null,
    attempt: number,
  ): void {
    const { table, keeps } = this;
    if (!table || startUs > keeps.toUs || (startUs < keeps.fromUs && !keeps.earlier?.sampled(trace))) return;
    const isUsual = code === null && attempt === 1;
    const shape = isUsual && this.usual >= 0 ? this.usual : this.shapeIn(table, code, attempt);
    if (isUsual) this.usual = shape;
    table.add(trace, id, parent, startUs, durationUs, shape);
  }

  private shapeIn(table: SpanTable, code: string | null, attempt: number): number {
    const { component, instance, name, kind, peer } = this.source;
    return table.shapeNumber({ component, instance, name, kind, peer, code, attempt });
  }
}

/** A host on the virtual clock. */
export class VirtualHost implements Host {
  readonly life: Life;
  readonly latencies = emptyHistogram();
  errors = 0;
  heldMb = 0;
  private readonly clock: Clock;

  constructor(
    private readonly world: World,
    processor: Processor,
    private readonly spareMb: number,
    readonly exit: (oom?: boolean) => void,
  ) {
    this.clock = world.clock;
    this.life = new Life(world.clock, processor, world.network);
  }

  nowUs(): number {
    return this.clock.nowUs;
  }

  spawn(behaviour: Behaviour): void {
    this.life.spawn(behaviour);
  }

  holdMemory(mb: number): void {
    this.heldMb = mb;
    if (mb > this.spareMb) this.exit(true);
  }

  event(record: EventRecord): void {
    if (this.life.alive) this.world.recording?.events.push(record);
  }

  spans(source: SpanSource): SpanWriter {
    return new TableWriter(this.world.recording?.spans, this.world.keeps, source);
  }

  served(durationUs: number, failed: boolean): void {
    if (!this.world.recording) return;
    observe(this.latencies, durationUs);
    if (failed) this.errors++;
  }
}
