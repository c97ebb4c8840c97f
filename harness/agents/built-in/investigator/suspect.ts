import { sum } from '../../../../contract/averages.js';
import { groupBy } from '../../../../contract/group-by.js';
import type { Change, ComponentKind } from '../../../../contract/telemetry.js';
import type { Complaint } from './complaints.js';
import type { Findings } from './findings.js';
import type { Ending, Trail } from './trails.js';
import { Vitals } from './vitals.js';

/** 0 up to `from`, 1 from `to` on, and a straight line between. `to` may be the smaller. */
export function ramp(value: number, from: number, to: number): number {
  return Math.min(1, Math.max(0, (value - from) / (to - from)));
}

/** The metrics count for as much as this many followed requests, so they decide only where traces are few. */
const METRICS_WORTH = 2;
/** A gradual fault can take this long to reach the users. */
const CHANGE_LEAD_MS = 90_000;
const CHANGE_LAG_MS = 15_000;

/** One component, and what the findings say about it. Every share is from 0 to 1. */
export class Suspect {
  readonly callers: Suspect[] = [];
  readonly callees: Suspect[] = [];

  constructor(
    readonly name: string,
    readonly kind: ComponentKind,
    readonly vitals: Vitals,
    readonly findings: Findings,
  ) {}

  /** The share of bad requests whose trail is of this sort. `guess` is what the metrics suggest. */
  share(holds: (trail: Trail) => boolean, guess = 0): number {
    const { trails } = this.findings;
    return (trails.filter(holds).length + METRICS_WORTH * guess) / (trails.length + METRICS_WORTH);
  }

  /** The share that ended so in a call to it. */
  received(...endings: Ending[]): number {
    return this.share(({ callee, ending }) => callee === this.name && endings.includes(ending));
  }

  /** The share that ended so in a call that it made. */
  made(...endings: Ending[]): number {
    return this.share(({ caller, ending }) => caller === this.name && endings.includes(ending));
  }

  /** The share that passed through it on the way down. */
  get onPath(): number {
    const troubled = Math.max(this.slowdown, this.callsFailing);
    return this.share(({ through }) => through.includes(this.name), troubled);
  }

  /** Whether bad requests come anywhere near it: through it, a caller, or a queue that feeds a caller. */
  get nearPath(): number {
    const queues = this.callers.flatMap(({ callers }) => callers).filter(({ kind }) => kind === 'queue');
    const callers = this.callers.map(({ onPath }) => onPath);
    return ramp(Math.max(this.onPath, ...callers, ...queues.map(({ onPath }) => onPath)), 0, 0.3);
  }

  /** The share that lost its time inside it. */
  get slowInside(): number {
    const below = Math.max(0, ...this.callees.map(({ slowdown }) => slowdown));
    return this.share(
      ({ callee, ending }) => callee === this.name && ending === 'slow-inside',
      Math.max(0, this.slowdown - below),
    );
  }

  /** The share that ended at it in any way, or the weight of its callers' complaints if that is more. */
  get blamed(): number {
    return Math.max(
      this.share(({ callee }) => callee === this.name),
      this.slowInside,
      this.isAccused(/refused|timed out|deadline|reset/i) * (1 - this.accuses(/failed/i)),
    );
  }

  /** Whether it slowed by enough to matter to a breached journey. */
  get slowdown(): number {
    const limitsMs = this.findings.incident.breaches.map(({ objective }) => objective.latency_ms);
    return ramp(this.vitals.rise('latency_p95_ms') / Math.min(1000, ...limitsMs), 0.05, 0.6);
  }

  get callsFailing(): number {
    return ramp(this.vitals.rise('outbound_errors_per_s'), 0.05, 0.5);
  }

  says(pattern: RegExp): number {
    return this.loudness(({ component }) => component === this.name, pattern);
  }

  /** How much it complains so of its calls, to these callees or to any. */
  accuses(pattern: RegExp, callees = this.callees): number {
    const names = callees.map(({ name }) => name);
    return this.loudness(({ component, peer = '' }) => component === this.name && names.includes(peer), pattern);
  }

  /** How much these others, or else its callers, complain so of it. */
  isAccused(pattern: RegExp, by = this.callers): number {
    const names = by.map(({ name }) => name);
    return this.loudness(({ component, peer }) => peer === this.name && names.includes(component), pattern);
  }

  loudness(holds: (complaint: Complaint) => boolean, pattern: RegExp): number {
    const heard = this.findings.complaints.filter((complaint) => holds(complaint) && pattern.test(complaint.example));
    return ramp(sum(heard.map(({ weight }) => weight)), 0.02, 0.3);
  }

  /** Its last change before the breach. */
  lastChange(kind?: Change['kind']): Change | undefined {
    const { changes, incident } = this.findings;
    return changes.findLast(
      (change) =>
        change.component === this.name &&
        change.kind === (kind ?? change.kind) &&
        Date.parse(change.time) <= incident.onsetMs + CHANGE_LAG_MS,
    );
  }

  /** How well the timing fits a fault that needs such a change. Most changes are harmless, so it only supports. */
  changed(kind: Change['kind']): number {
    const change = this.lastChange(kind);
    if (!change) return 0.15;
    return 1 - 0.5 * ramp(this.findings.incident.onsetMs - Date.parse(change.time), 0, 2 * CHANGE_LEAD_MS);
  }
}

export function lineUp(findings: Findings): Map<string, Suspect> {
  const vitals = groupBy(findings.vitals, ({ component }) => component);
  const suspects = new Map(
    findings.topology.components.map(({ name, kind }) => [
      name,
      new Suspect(name, kind, new Vitals(vitals.get(name) ?? []), findings),
    ]),
  );
  for (const { from, to } of findings.topology.calls) {
    const [caller, callee] = [suspects.get(from), suspects.get(to)];
    if (!caller || !callee || caller === callee) continue;
    caller.callees.push(callee);
    callee.callers.push(caller);
  }
  return suspects;
}
