import type { Deployment } from '../../contract/platform.js';
import { heavyTailedUs, mix, Purpose } from '../draws.js';
import type { Supervisor } from '../lifecycle.js';
import type { Settings } from '../settings.js';
import type { pods } from '../subsystems/controller.js';
import type { losses } from '../subsystems/losses.js';
import type { Address } from '../surroundings.js';
import type { Emit, PodDriver, Vitals } from './driver.js';
import type { Exit } from './states.js';

const PROBE_MEDIAN_MS = 12;
const PROBE_SPREAD = 0.15;
const FIRST_BACKOFF_S = 10;
const MOST_BACKOFF_S = 300;
/** A process that has lived this long has its earlier crashes forgiven. */
const FORGIVEN_US = 600_000_000;

export interface PodPlan {
  component: string;
  name: string;
  key: number;
  /** Which of its component's replicas it is. A replacement takes the same slot. */
  slot: number;
  revision: number;
  /** The changes that it was made with. */
  template: ReadonlySet<string>;
  policy: Deployment;
  settings: Settings;
}

/** What a pod knows of its node. */
export interface Berth {
  readonly name: string;
  readonly zone: string;
  readonly pods: Set<Pod>;
  readonly lost: boolean;
  readonly ready: boolean;
  readonly diskMs: number;
  readonly diskUsedRatio: number;
}

/** What a pod did in the last second, of what its node and the platform share. */
export interface Usage {
  cpuUs: number;
  connections: number;
  lookups: number;
  logKb: number;
  reads: number;
  writes: number;
}

const IDLE: Usage = { cpuUs: 0, connections: 0, lookups: 0, logKb: 0, reads: 0, writes: 0 };

function totalsOf({ cpuUs, tallies }: Vitals): Usage {
  return {
    cpuUs,
    connections: tallies.connections_per_s,
    lookups: tallies.lookups_per_s,
    logKb: tallies.log_kb_per_s,
    reads: tallies.queries_per_s,
    writes: tallies.writes_per_s,
  };
}

/** One pod, from when it waits for a node until it is gone. It probes its process, and restarts it with backoff. */
export class Pod implements Supervisor {
  readonly component: string;
  readonly name: string;
  readonly slot: number;
  readonly revision: number;
  readonly template: ReadonlySet<string>;
  settings: Settings;
  /** The sources whose layers its running process carries. */
  readonly marks = new Set<string>();
  node: Berth | null = null;
  /** Both are null while it is pending. */
  driver: PodDriver | null = null;
  address: Address | null = null;
  ready = false;
  /** Whether it has had a process yet. */
  started = false;
  /** Set once it has been told to stop. */
  goneAtUs: number | null = null;
  exit: Exit | null = null;
  usage = IDLE;
  memoryMb = 0;
  /** Its logs last as long as it does. */
  logMb = 0;
  private totals = IDLE;
  private failedProbes = 0;
  private owed = 0;
  private crashes = 0;
  private upSinceUs = 0;

  constructor(
    private readonly plan: PodPlan,
    private readonly emit: Emit<typeof pods & typeof losses>,
  ) {
    ({ component: this.component, name: this.name, slot: this.slot, revision: this.revision } = plan);
    ({ template: this.template, settings: this.settings } = plan);
  }

  /** Puts it on its node. A pod that a run begins with is serving already. */
  place(node: Berth | null, driver: PodDriver, serving: boolean): void {
    this.node = node;
    this.driver = driver;
    this.address = {
      name: this.name,
      key: this.plan.key,
      node: node?.name ?? '',
      zone: node?.zone ?? '',
      format: this.settings.recordFormat,
    };
    this.ready = serving;
    node?.pods.add(this);
    driver.lifecycle.launch(this.settings, serving);
  }

  configure(settings: Settings): void {
    if (settings === this.settings) return;
    this.settings = settings;
    this.driver?.lifecycle.configure(settings);
  }

  /** Takes its readings, and probes it when that is due. Call it once a second. */
  observe(second: number): void {
    const vitals = this.driver?.vitals() ?? null;
    const [was, now] = [this.totals, vitals ? totalsOf(vitals) : IDLE];
    this.totals = now;
    this.memoryMb = vitals?.memoryMb ?? 0;
    this.owed = vitals?.tallies.owed ?? 0;
    this.usage = !vitals
      ? IDLE
      : {
          cpuUs: now.cpuUs - was.cpuUs,
          connections: now.connections - was.connections,
          lookups: now.lookups - was.lookups,
          logKb: now.logKb - was.logKb,
          reads: now.reads - was.reads,
          writes: now.writes - was.writes,
        };
    this.logMb += this.usage.logKb / 1024;
    if (this.node?.lost) this.ready &&= this.node.ready;
    else if (!vitals) this.ready = false;
    else if (
      this.node &&
      this.goneAtUs === null &&
      (second + (this.plan.key >>> 8)) % this.plan.policy.probe.period_s === 0
    )
      this.probe(second);
  }

  /** Tells it to stop. It leaves the endpoint lists, and serves on for its time to drain. */
  retire(nowUs: number, graceS = this.settings.drainS ?? this.plan.policy.drain_s): void {
    if (this.goneAtUs === null && this.driver) this.emit(this, 'pod.stopping', { grace_s: Math.round(graceS) });
    this.goneAtUs = Math.min(this.goneAtUs ?? Number.POSITIVE_INFINITY, nowUs + 1e6 * graceS);
    this.ready = false;
  }

  remove(): void {
    this.forget();
    this.node?.pods.delete(this);
    this.driver?.lifecycle.stop();
    this.driver?.remove();
  }

  began(nowUs: number): void {
    this.started = true;
    this.upSinceUs = nowUs;
    this.totals = IDLE;
  }

  died(nowUs: number, oom: boolean): number {
    if (nowUs - this.upSinceUs > FORGIVEN_US) this.crashes = 0;
    const backoffS =
      this.crashes === 0 ? 0 : Math.min(MOST_BACKOFF_S, FIRST_BACKOFF_S << Math.min(8, this.crashes - 1));
    this.crashes++;
    const killed = this.failedProbes >= this.plan.policy.probe.failures;
    this.exit = { atUs: nowUs, reason: oom ? 'memory' : killed ? 'probe' : 'crash', backoffS };
    this.ready = false;
    this.failedProbes = 0;
    this.marks.clear();
    this.forget();
    this.emit(this, 'pod.exited', { oom, backoff_s: backoffS });
    return 1e6 * backoffS;
  }

  /** A queue's backlog ends with its process. */
  private forget(): void {
    if (this.owed > 0) this.emit(this, 'work.lost', { count: this.owed });
    this.owed = 0;
  }

  private probe(second: number): void {
    const { probe } = this.plan.policy;
    const timeoutMs = this.settings.probeTimeoutMs ?? probe.timeout_ms;
    const tookUs = heavyTailedUs(mix(this.plan.key, second), Purpose.WaitTime, PROBE_MEDIAN_MS, PROBE_SPREAD);
    if (!this.settings.frozen && tookUs <= 1000 * timeoutMs) {
      this.failedProbes = 0;
      this.ready = true;
      return;
    }
    this.emit(this, 'probe.failed', { timeout_ms: Math.round(timeoutMs) });
    if (++this.failedProbes >= probe.failures - 1) this.ready = false;
    if (this.failedProbes < probe.failures) return;
    this.emit(this, 'pod.killed', {});
    this.driver?.lifecycle.crashed();
  }
}
