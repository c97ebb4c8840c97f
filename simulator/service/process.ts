import { type Component, componentOf, type System } from '../../contract/system.js';
import { mixText } from '../draws.js';
import type { Host } from '../effects.js';
import type { Stage } from '../play.js';
import { type LogRecord, NO_TRACE } from '../recording.js';
import type { Settings } from '../settings.js';
import { Slots } from './slots.js';

/** Like a real logger, this one drops lines in a flood. */
const MAX_LINES_PER_S = 15;

/** What the parts of a running instance share: who it is, its settings, its counters and its log. */
export class Process {
  readonly system: System;
  readonly spec: Component;
  /** The key of draws that belong to no request. */
  readonly key: number;
  readonly workers: Slots;
  readonly counts = { outbound: 0, outboundErrors: 0, retries: 0, cacheReads: 0, cacheHits: 0, gcPauseUs: 0 };
  private logSecond = 0;
  private linesThisSecond = 0;

  constructor(
    readonly host: Host,
    stage: Stage,
    readonly component: string,
    readonly instance: string,
    public settings: Settings,
  ) {
    this.system = stage.system;
    this.spec = componentOf(stage.system, component);
    this.key = mixText(0, `${stage.streamKey}/${instance}`);
    this.workers = new Slots(host, this.spec.workers);
  }

  /** An operator has no view into an outside provider. */
  get observed(): boolean {
    return this.spec.kind !== 'provider';
  }

  /** A true time as this instance's own clock tells it. */
  stamp(timeUs: number): number {
    return timeUs + Math.round(1000 * this.settings.clockOffsetMs);
  }

  log(level: LogRecord['level'], message: string, trace = NO_TRACE, peer: string | null = null): void {
    const nowUs = this.host.nowUs();
    const second = Math.floor(nowUs / 1e6);
    if (second !== this.logSecond) this.linesThisSecond = 0;
    this.logSecond = second;
    if (!this.observed || ++this.linesThisSecond > MAX_LINES_PER_S) return;
    const { component, instance } = this;
    this.host.log({ timeUs: this.stamp(nowUs), component, instance, level, message, trace, peer });
  }
}
