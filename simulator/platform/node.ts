import { NODE_OWN_MB, type NodePlan } from '../../contract/layout.js';
import type { Platform } from '../../contract/platform.js';
import { Purpose, uniform } from '../draws.js';
import type { Settings } from '../settings.js';
import type { nodes } from '../subsystems/controller.js';
import type { Emit } from './driver.js';
import type { Pod } from './pod.js';

/** Kubernetes' usual waits: before a silent node counts as not ready, and then before its pods are given up. */
const GRACE_S = 40;
const TOLERATION_S = 300;
/** How long a closed connection keeps its entry in the table. */
const TIME_WAIT_S = 60;
const USUAL_DISK_MS = 0.2;
const MOST_DISK_LOAD = 0.6;
const EVICTION_RATIO = 0.95;
const PRESSURE_LASTS_S = 15;
const COMPLAINT_EVERY_S = 5;

/** One machine: what its pods share, and whom it evicts when they need too much. */
export class Node {
  readonly name: string;
  readonly component: string;
  readonly zone: string;
  readonly pods = new Set<Pod>();
  drained = false;
  lost = false;
  diskMs = USUAL_DISK_MS;
  diskUsedRatio = 0;
  memoryUsedMb = 0;
  tableRatio = 0;
  droppedShare = 0;
  private serviceMs = USUAL_DISK_MS;
  private silentS = 0;
  private pressedForS = 0;
  /** The entries made in each of the last seconds. */
  private readonly entries: number[] = new Array(TIME_WAIT_S).fill(0);
  private entryCount = 0;

  constructor(
    { name, zone }: NodePlan,
    readonly size: Platform['node'] & { memory_mb: number },
    private readonly key: number,
    private readonly emit: Emit<typeof nodes>,
  ) {
    this.name = name;
    this.component = name;
    this.zone = zone;
  }

  get ready(): boolean {
    return this.silentS < GRACE_S;
  }

  get pressed(): boolean {
    return this.pressedForS > 0;
  }

  get takesPods(): boolean {
    return this.ready && !this.drained && !this.pressed;
  }

  get givenUp(): boolean {
    return this.silentS >= GRACE_S + TOLERATION_S;
  }

  configure({ lost, diskServiceMs }: Settings): void {
    this.lost = lost;
    this.serviceMs = USUAL_DISK_MS + diskServiceMs;
  }

  /** Adds up what its pods used in the last second. */
  tick(second: number): void {
    this.silentS = this.lost ? this.silentS + 1 : 0;
    if (this.silentS === GRACE_S) this.emit(this, 'node.unready', {});
    let [memoryMb, logMb, operations, connections] = [NODE_OWN_MB, 0, 0, 0];
    for (const pod of this.pods) {
      memoryMb += pod.memoryMb;
      logMb += pod.logMb;
      operations += pod.usage.reads + pod.usage.writes;
      connections += pod.usage.connections;
    }
    this.memoryUsedMb = memoryMb;
    this.diskUsedRatio = Math.min(1, 0.45 + 0.25 * uniform(this.key, Purpose.Housekeeping) + logMb / this.size.disk_mb);
    this.diskMs = this.serviceMs / (1 - Math.min(MOST_DISK_LOAD, (operations * this.serviceMs) / 1000));
    this.track(second, connections);
    this.pressedForS = Math.max(0, this.pressedForS - 1);
  }

  /** The pod to evict now, if memory is short: the one that asked for least of what it uses. Jobs rank above the rest. */
  toEvict(isJob: (pod: Pod) => boolean, requestMb: (pod: Pod) => number): Pod | undefined {
    if (this.lost || this.memoryUsedMb < EVICTION_RATIO * this.size.memory_mb) return undefined;
    if (this.pressedForS === 0) this.emit(this, 'node.pressed', {});
    this.pressedForS = PRESSURE_LASTS_S;
    const excessMb = (pod: Pod) => pod.memoryMb - requestMb(pod);
    const running = [...this.pods].filter((pod) => pod.goneAtUs === null && pod.memoryMb > 0);
    const [pod] = running.sort((a, b) => Number(isJob(a)) - Number(isJob(b)) || excessMb(b) - excessMb(a));
    if (!pod || (isJob(pod) && this.memoryUsedMb < this.size.memory_mb)) return undefined;
    this.emit(pod, 'pod.evicted', { node: this.name });
    return pod;
  }

  /** Over the table's life, it admits as many connections as it has room for, and drops the rest. */
  private track(second: number, attempts: number): void {
    const place = second % TIME_WAIT_S;
    this.entryCount += attempts - (this.entries[place] as number);
    this.entries[place] = attempts;
    const demand = this.entryCount / this.size.connections;
    this.tableRatio = Math.min(1, demand);
    this.droppedShare = demand > 1 ? 1 - 1 / demand : 0;
    if (demand > 1 && second % COMPLAINT_EVERY_S === 0) this.emit(this, 'table.full', {});
  }
}
