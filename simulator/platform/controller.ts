import { deploymentOf, isStore, layoutOf, memoryRequestMb, runsOutside, runsOwnCode } from '../../contract/layout.js';
import type { Platform } from '../../contract/platform.js';
import { rollsPods } from '../../contract/telemetry.js';
import { mix, mixText } from '../draws.js';
import { type EventRecord, NO_TRACE } from '../recording.js';
import { HEALTHY } from '../settings.js';
import type { Stage } from '../stage.js';
import type { Whole } from '../subsystems/index.js';
import { type Cluster, NOWHERE, type Surroundings } from '../surroundings.js';
import type { Action } from './actions.js';
import { Autoscaler } from './autoscaler.js';
import { Connections } from './connections.js';
import type { Emit, PlatformDriver } from './driver.js';
import { Directory } from './endpoints.js';
import { Node } from './node.js';
import { Overlay } from './overlay.js';
import { Pod } from './pod.js';
import { ReplicaSet } from './replica-set.js';
import { Replication } from './replication.js';
import { keepSchedule } from './schedule.js';
import { Scheduler } from './scheduler.js';

export const TICK_US = 1_000_000;
const PENDING_NOTICE_S = 10;
const USUAL_FILE_MB = 4;
const SUFFIX_LETTERS = 'bcdfghjklmnpqrstvwxz2456789';

const suffix = (key: number, length: number) =>
  Array.from({ length }, (_, i) => SUFFIX_LETTERS[(mix(key, i) >>> 0) % SUFFIX_LETTERS.length]).join('');

/** Runs a system on its platform. It is written once: a runtime calls `tick` every second, and does as it says. */
export class Controller {
  readonly zones: string[];
  readonly nodes: Node[];
  readonly sets = new Map<string, ReplicaSet>();
  readonly scalers = new Map<string, Autoscaler>();
  readonly databases = new Map<string, Replication>();
  readonly connections: Connections;
  /** By job: the size of the file that it last wrote. */
  readonly files = new Map<string, number>();
  lookups = { asked: 0, unanswered: 0 };
  private readonly overlay = new Overlay();
  private readonly directory = new Directory(this.sets);
  private readonly scheduler: Scheduler;
  readonly key: number;
  private readonly podsMade = new Map<string, number>();
  cluster: Cluster = NOWHERE.cluster;
  private second = 0;
  private deferred: { second: number; action: Action }[] = [];
  /** By component: the sources that have marked its processes. */
  private readonly marking = new Set<string>();

  constructor(
    private readonly driver: PlatformDriver,
    private readonly stage: Stage,
    private readonly platform: Platform,
  ) {
    const { system } = stage;
    const { emit } = this;
    const layout = layoutOf(system);
    const size = { ...platform.node, memory_mb: layout.nodeMemoryMb };
    this.key = mixText(0, `${stage.streamKey}/platform`);
    this.zones = layout.zones;
    this.nodes = layout.nodes.map((plan) => new Node(plan, size, mixText(this.key, plan.name), emit));
    this.scheduler = new Scheduler(system, this.nodes);
    this.connections = new Connections(system, this.sets);
    for (const [name, spec] of Object.entries(system.components)) {
      const policy = deploymentOf(system, name);
      const set = new ReplicaSet(name, spec, policy, HEALTHY, (...slot) => this.newPod(...slot), emit);
      this.sets.set(name, set);
      if (runsOwnCode(spec.kind)) this.scalers.set(name, new Autoscaler(spec, policy, emit));
      if (spec.kind === 'database') this.databases.set(name, new Replication(set, emit));
      if (policy.feeds.length > 0) this.files.set(name, USUAL_FILE_MB);
    }
    this.steer();
  }

  tick(): void {
    const second = ++this.second;
    const nowUs = this.driver.nowUs();
    const due = this.deferred.filter((each) => each.second <= second);
    if (due.length > 0) this.deferred = this.deferred.filter((each) => !due.includes(each));
    for (const { action } of due) this.act(action);
    let asked = 0;
    for (const { pods } of this.sets.values()) {
      for (const pod of pods) {
        pod.observe(second);
        asked += pod.usage.lookups;
        // A process that has died leaves behind what it carried.
        if (!pod.driver?.lifecycle.up) pod.configure(this.overlay.onPod(pod));
      }
    }
    this.lookups = { asked, unanswered: Math.max(0, asked - this.platform.lookups_per_s) };
    for (const node of this.nodes) {
      node.tick(second);
      const evicted = node.toEvict(
        (pod) => this.setOf(pod.component).spec.kind === 'job',
        (pod) => memoryRequestMb(this.stage.system, pod.component),
      );
      evicted?.retire(nowUs, 0);
      if (node.givenUp)
        for (const pod of node.pods) if (!isStore(this.setOf(pod.component).spec.kind)) pod.retire(nowUs, 0);
    }
    for (const database of this.databases.values()) database.tick();
    this.connections.tick(second);
    for (const [name, scaler] of this.scalers) scaler.tick(this.setOf(name), second);
    for (const job of this.files.keys()) {
      const { pods, settings } = this.setOf(job);
      const writer = pods.find(({ ready }) => ready);
      if (settings.previousFileServed) this.files.set(job, USUAL_FILE_MB);
      else if (writer) this.files.set(job, USUAL_FILE_MB + writer.settings.fileGrowthMb);
    }
    this.steer();
  }

  act(action: Action): void {
    const { overlay } = this;
    switch (action.do) {
      case 'later':
        this.deferred.push({ second: this.second + action.afterS, action: action.action });
        return;
      case 'lay': {
        const { source, processesOf } = action.layer;
        overlay.lay(action.layer);
        if (processesOf === null || this.marking.has(`${processesOf} ${source}`)) break;
        this.marking.add(`${processesOf} ${source}`);
        for (const pod of this.sets.get(processesOf)?.pods ?? []) pod.marks.add(source);
        break;
      }
      case 'lift':
        overlay.lift(action.id);
        break;
      case 'change': {
        const { id, component, kind } = action;
        const rolled = rollsPods(kind) && runsOwnCode(this.setOf(component).spec.kind);
        overlay.changes.set(id, { component, rolled });
        if (rolled) this.setOf(component).roll();
        break;
      }
      case 'restart': {
        const set = this.setOf(action.component);
        if (runsOwnCode(set.spec.kind)) set.roll();
        else for (const pod of set.pods) pod.retire(this.driver.nowUs(), 0);
        break;
      }
      case 'scale': {
        const scaler = this.scalers.get(action.component);
        if (scaler) scaler.floor = action.replicas;
        break;
      }
      case 'fail-over':
        this.databases.get(action.component)?.failOver();
        break;
      case 'drain':
        for (const node of this.nodes.filter(({ name }) => name === action.node)) {
          node.drained = true;
          for (const pod of node.pods)
            pod.retire(this.driver.nowUs(), isStore(this.setOf(pod.component).spec.kind) ? 0 : undefined);
        }
        break;
      case 'move-traffic':
        this.directory.avoidedZones.add(action.zone);
        break;
      case 'reopen':
        this.directory.avoidedZones.delete(action.place);
        for (const node of this.nodes) if (node.name === action.place) node.drained = false;
    }
    for (const node of this.nodes) node.configure(overlay.on(node.name, node.zone));
    for (const set of this.sets.values()) {
      set.settings = overlay.on(set.component);
      for (const pod of set.pods) pod.configure(overlay.onPod(pod));
    }
  }

  private setOf(component: string): ReplicaSet {
    const set = this.sets.get(component);
    if (!set) throw new Error(`system ${this.stage.system.id} has no component ${component}`);
    return set;
  }

  /** Brings the pods into line with what is wanted, and tells every process how things stand. */
  private steer(): void {
    const { second, directory } = this;
    for (const set of this.sets.values()) {
      if (set.spec.kind === 'job') keepSchedule(set, mixText(this.key, set.name), second, this.emit);
      set.reconcile(this.driver.nowUs());
      for (const pod of set.pods) if (!pod.driver) this.schedule(set, pod);
      directory.list(set, this.databases.get(set.component)?.primary, second);
    }
    directory.publish(second);
    const positive = (entries: [string, number][]) => Object.fromEntries(entries.filter(([, share]) => share > 0));
    this.cluster = {
      endpoints: directory.published,
      droppedShares: positive(this.nodes.map(({ name, droppedShare }) => [name, droppedShare])),
      lossShares: positive(this.zones.map((zone) => [zone, this.overlay.on(zone).zoneLossShare])),
      unansweredShare: this.lookups.unanswered / Math.max(1, this.lookups.asked),
    };
    this.driver.informUsers(this.cluster);
    for (const { pods } of this.sets.values()) for (const pod of pods) pod.driver?.inform(this.surroundingsOf(pod));
  }

  private surroundingsOf(pod: Pod): Surroundings {
    const { node, component } = pod;
    let fileMb = 0;
    for (const [job, mb] of this.files) if (this.setOf(job).policy.feeds.includes(component)) fileMb += mb;
    return {
      cluster: this.cluster,
      node: node?.name ?? '',
      zone: node?.zone ?? '',
      diskMs: node?.diskMs ?? 0,
      diskUsedRatio: node?.diskUsedRatio ?? 0,
      fileMb,
      standing: this.databases.get(component)?.standingOf(pod) ?? NOWHERE.standing,
      pooled: this.databases.has(component) ? this.connections.to(pod) : NOWHERE.pooled,
    };
  }

  private schedule({ spec }: ReplicaSet, pod: Pod): void {
    const node = runsOutside(spec.kind) ? null : this.scheduler.nodeFor(pod);
    if (node === undefined) {
      if (this.second % PENDING_NOTICE_S === 0) this.emit(pod, 'pod.pending', {});
      return;
    }
    if (node && this.second > 0) this.emit(pod, 'pod.scheduled', { node: node.name });
    pod.node = node;
    pod.configure(this.overlay.onPod(pod));
    pod.place(node, this.driver.create(pod.component, pod.name, node?.name ?? null, pod), this.second === 0);
  }

  /** A name tells the pod's component and revision, and nothing of what else has happened. */
  private newPod({ component, spec, policy, revision }: ReplicaSet, slot: number): Pod {
    const replica = `${component}-${slot}`;
    const made = this.podsMade.get(replica) ?? 0;
    this.podsMade.set(replica, made + 1);
    const keepsName = isStore(spec.kind) || runsOutside(spec.kind);
    const key = mix(mixText(this.key, replica), keepsName ? 0 : made);
    const own = mixText(this.key, component);
    // Each run of a job is an object of its own, which Kubernetes names for its minute.
    const minute = Math.floor(((this.stage.epochMs ?? 0) + this.driver.nowUs() / 1000) / 60_000);
    const parent = spec.kind === 'job' ? minute : suffix(mix(own, revision), 8);
    const name = keepsName ? replica : `${component}-${parent}-${suffix(key, 5)}`;
    const template = this.overlay.templateOf(component);
    return new Pod({ component, name, key, slot, revision, template, policy, settings: HEALTHY }, this.emit);
  }

  private readonly emit: Emit<Whole> = ({ component, name }, event, params) =>
    this.driver.event({
      timeUs: this.driver.nowUs(),
      component,
      instance: name,
      event,
      params: params as EventRecord['params'],
      trace: NO_TRACE,
      peer: null,
    });
}
