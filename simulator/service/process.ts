import type { z } from 'zod';
import { type Component, componentOf, type System } from '../../contract/system.js';
import { mixText } from '../draws.js';
import type { Host } from '../effects.js';
import { type EventRecord, NO_TRACE } from '../recording.js';
import type { SpanSource, SpanWriter } from '../span-table.js';
import type { Stage } from '../stage.js';
import type { SettingsOf, Subsystem } from '../subsystem.js';
import { type clock, ownTimeUs } from '../subsystems/clock.js';
import { NOWHERE, type Surroundings } from '../surroundings.js';
import { newTallies } from '../telemetry/counters.js';
import { Routes } from '../telemetry/routes.js';
import { Slots } from './slots.js';

/** Like a real logger, this one drops lines in a flood. */
const MAX_EVENTS_PER_S = 15;

/** What the parts of a running instance share. Each sees the settings and events of the subsystems that it names. */
export interface Process<S extends Subsystem> extends Pick<RunningProcess<never>, keyof Shared> {
  readonly settings: SettingsOf<S>;
  emit<Name extends keyof S['events'] & string>(
    event: Name,
    params: z.output<S['events'][Name]>,
    trace?: number,
    peer?: string,
  ): void;
}

type Shared = Omit<RunningProcess<never>, 'settings' | 'emit'>;

export class RunningProcess<Settings extends SettingsOf<typeof clock>> {
  readonly system: System;
  readonly spec: Component;
  /** The key of draws that belong to no request. */
  readonly key: number;
  /** An operator has no view into an outside provider. */
  readonly observed: boolean;
  /** The component's own, here since nearly every call reads it. */
  readonly errorRate: number;
  readonly workers: Slots;
  readonly counts = { outbound: 0, outboundErrors: 0, retries: 0, cacheReads: 0, cacheHits: 0, gcPauseUs: 0 };
  readonly tallies = newTallies();
  readonly routes: Routes | null;
  around: Surroundings = NOWHERE;
  private second = 0;
  private eventsThisSecond = 0;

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
    this.observed = this.spec.kind !== 'provider';
    this.errorRate = this.spec.error_rate;
    this.workers = new Slots(host, this.spec.workers);
    this.routes = stage.system.platform ? new Routes() : null;
  }

  /** The way to record one operation, as served or as called. */
  spans(name: string, kind: SpanSource['kind'], peer: string | null): SpanWriter {
    const source = { component: this.component, instance: this.instance, name, kind, peer };
    const writer = this.host.spans(source);
    return this.routes?.counting(source, writer) ?? writer;
  }

  /** A true time as this instance's own clock tells it. */
  stamp(timeUs: number): number {
    return ownTimeUs(this.settings, timeUs);
  }

  emit(event: string, params: object, trace = NO_TRACE, peer: string | null = null): void {
    const nowUs = this.host.nowUs();
    const second = Math.floor(nowUs / 1e6);
    if (second !== this.second) this.eventsThisSecond = 0;
    this.second = second;
    if (!this.observed || ++this.eventsThisSecond > MAX_EVENTS_PER_S) return;
    const { component, instance } = this;
    const timeUs = this.stamp(nowUs);
    this.host.event({ timeUs, component, instance, event, params: params as EventRecord['params'], trace, peer });
  }
}
