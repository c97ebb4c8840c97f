import { sum } from '../../contract/averages.js';
import { RESOLVER } from '../../contract/platform.js';
import {
  ALL_METRIC_NAMES,
  type AnyMetric,
  COLUMN,
  PLATFORM_METRIC_NAMES,
  PLATFORM_METRICS,
} from '../../contract/platform-metrics.js';
import type { SystemKind } from '../../contract/system.js';
import { mix, mixText, Purpose, uniform } from '../draws.js';
import type { Sample } from '../recording.js';
import { either } from '../subsystem.js';
import type { Tallies } from '../telemetry/counters.js';
import { put } from '../telemetry/scrape.js';
import { Chronicle } from './chronicle.js';
import type { Controller } from './controller.js';
import type { Node } from './node.js';
import type { Pod } from './pod.js';
import type { ReplicaSet } from './replica-set.js';
import type { PlatformState } from './states.js';

const USUAL_LOSS_SHARE = 0.0005;
/** What a tick did is dated a moment later, since a scrape at the same time has not seen it. */
const WRITING_US = 1000;

type Row = Sample['values'];
type Values = Partial<Record<AnyMetric, number | null>>;

/** What the platform knows of a pod without asking it. */
interface Known {
  pod: Pod;
  kind: SystemKind;
  lost: boolean;
  values: Values;
  /** Its connections to databases; null if it is one. */
  held: number | null;
}

function rowWith(values: Values, first: Row = []): Row {
  const row = ALL_METRIC_NAMES.map((_, column) => first[column] ?? null);
  for (const name in values) put(row, COLUMN[name as AnyMetric], values[name as AnyMetric] ?? null);
  return row;
}

/** Adds what the platform knows to the scrapes of its pods, and gives the rows of its nodes, zones and resolver. */
export class Monitor {
  private readonly before = new WeakMap<Pod, Tallies>();
  private readonly chronicle: Chronicle;
  private lookups = { asked: 0, unanswered: 0 };

  constructor(
    private readonly controller: Controller,
    private readonly intervalUs: number,
    states: PlatformState[],
  ) {
    this.chronicle = new Chronicle(controller, states);
    this.chronicle.look(0);
  }

  /** Call it after each of the controller's ticks. */
  tick(timeUs: number): void {
    this.chronicle.look(timeUs + WRITING_US);
    this.lookups.asked += this.controller.lookups.asked;
    this.lookups.unanswered += this.controller.lookups.unanswered;
  }

  /**
   * Notes what the platform knows now, and gives a way to add the pods' own samples, which can take time to collect.
   * `scrapeOf` gives null for a pod that has no place to be scraped at.
   */
  look(timeUs: number): (scrapeOf: (pod: Pod) => Sample | null) => Sample[] {
    this.chronicle.look(timeUs);
    const known: Known[] = [];
    for (const set of this.controller.sets.values()) {
      if (set.spec.kind === 'provider') continue;
      // Nothing scrapes a pod that is starting for the first time. One that waits for a node is shown as down.
      for (const pod of set.pods) if (!pod.driver || pod.started) known.push(this.knownOf(set, pod));
    }
    const { asked, unanswered } = this.lookups;
    this.lookups = { asked: 0, unanswered: 0 };
    const own = (name: string, values: Row) => ({ timeUs, component: name, instance: name, values });
    const nodes = this.controller.nodes.map((node) => ({ name: node.name, rowOf: nodeRow(node) }));
    const others = [
      ...this.zoneRows(timeUs),
      own(RESOLVER, rowWith({ up: 1, requests_per_s: this.perS(asked), errors_per_s: this.perS(unanswered) })),
    ];
    return (scrapeOf) => {
      const ofPods = new Map<Pod, Sample>();
      for (const each of known) {
        const scraped = scrapeOf(each.pod);
        const seen = each.lost ? null : scraped;
        const { component, name: instance } = each.pod;
        ofPods.set(each.pod, { ...seen, timeUs, component, instance, values: this.podRow(each, seen) });
      }
      return [...ofPods.values(), ...nodes.map(({ name, rowOf }) => own(name, rowOf(ofPods))), ...others];
    };
  }

  /** A prober sends packets between each pair of zones, and a few are always lost. */
  private zoneRows(timeUs: number): Sample[] {
    const { zones, cluster, key } = this.controller;
    const lossAt = (zone: string) => cluster.lossShares[zone] ?? 0;
    return zones.flatMap((component) =>
      zones
        .filter((other) => other !== component)
        .map((other) => {
          const scatter = 0.7 + 0.6 * uniform(mixText(mix(key, timeUs / 1e6), component + other), Purpose.Loss);
          const ratio = Math.min(1, scatter * either(USUAL_LOSS_SHARE, either(lossAt(component), lossAt(other))));
          return { timeUs, component, instance: `to-${other}`, values: rowWith({ up: 1, packet_loss_ratio: ratio }) };
        }),
    );
  }

  private perS(count: number): number {
    return (1e6 * count) / this.intervalUs;
  }

  private knownOf(set: ReplicaSet, pod: Pod): Known {
    const { scalers, databases, connections, files } = this.controller;
    const { component, spec } = set;
    const standing = databases.get(component)?.standingOf(pod);
    const values: Values = {
      ready: Number(pod.ready),
      pods: set.readyCount,
      pods_wanted: scalers.get(component)?.calledFor ?? set.wanted,
      revision: pod.revision,
    };
    if (standing) Object.assign(values, { primary: Number(standing.primary), lag_s: standing.lagS });
    if (spec.kind === 'job') values.file_mb = files.get(component) ?? null;
    const held = standing ? null : connections.heldBy(pod);
    return { pod, kind: spec.kind, lost: pod.node?.lost === true, values, held };
  }

  private podRow({ pod, kind, values: known, held }: Known, sample: Sample | null): Row {
    const now = sample?.counters?.process?.tallies;
    const was = this.before.get(pod);
    const values: Values = { up: sample?.values[COLUMN.up] ?? 0 };
    if (now) {
      this.before.set(pod, now);
      for (const name of PLATFORM_METRIC_NAMES) {
        if (!PLATFORM_METRICS[name].on.includes(kind)) continue;
        const earlier = was && was[name] <= now[name] ? was[name] : 0;
        values[name] = name.endsWith('_per_s') ? this.perS(now[name] - earlier) : now[name];
      }
    }
    if (kind === 'client') return rowWith(values, sample?.values);
    const waitedUs = sample?.counters?.platform?.waitedUs;
    values.cpu_waiting_ratio = waitedUs === undefined ? null : waitedUs / this.intervalUs;
    if (held !== null && values.db_connections !== undefined) values.db_connections = held;
    return rowWith(Object.assign(values, known), sample?.values);
  }
}

function nodeRow(node: Node): (ofPods: Map<Pod, Sample>) => Row {
  const known = { up: Number(!node.lost), ready: Number(node.takesPods), pods: node.pods.size };
  if (node.lost) return () => rowWith(known);
  const pods = [...node.pods];
  const shared = {
    memory_mb: node.memoryUsedMb,
    memory_used_ratio: node.memoryUsedMb / node.size.memory_mb,
    disk_used_ratio: node.diskUsedRatio,
    disk_latency_ms: node.diskMs,
    connection_table_ratio: node.tableRatio,
  };
  return (ofPods) => {
    const total = (name: AnyMetric) => sum(pods.map((pod) => ofPods.get(pod)?.values[COLUMN[name]] ?? 0));
    return rowWith({
      ...known,
      ...shared,
      cpu_cores: total('cpu_cores'),
      cpu_waiting_ratio: total('cpu_waiting_ratio'),
      retransmits_per_s: total('retransmits_per_s'),
    });
  };
}
