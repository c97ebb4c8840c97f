import { entitiesOf } from '../../../contract/relations.js';
import type { Change, LogLine, Span, Topology } from '../../../contract/telemetry.js';
import type { CaseEvidence, CaseRow, CaseTruth } from '../../site-data.js';
import { type Cluster, type ClusterState, clusterOf } from '../evidence/cluster.js';
import { type Healths, healthOf } from '../evidence/health.js';
import { type Metrics, readMetrics } from '../evidence/metrics.js';
import { type Trace, tracesOf } from '../evidence/traces.js';
import { load, once, unzipLines } from '../loading.js';
import { NAME_FONT } from './graph-layout.js';

export interface TimedLine extends LogLine {
  timeMs: number;
  /** Its place in the file, from 1. */
  line: number;
}

/** One case's evidence, ready to draw. Logs, traces and objects are fetched when they are first asked for. */
export interface Incident extends Omit<CaseEvidence, 'metrics' | 'changes'>, Healths {
  startMs: number;
  endMs: number;
  reportedMs: number;
  changes: (Change & { timeMs: number })[];
  metrics: Metrics;
  logs: () => Promise<TimedLine[]>;
  traces: () => Promise<Trace[]>;
  cluster: () => Promise<Cluster>;
}

export interface Truth extends Omit<CaseTruth, 'control'> {
  onsetMs: number | undefined;
  control: Metrics | undefined;
}

/** A collected case may measure components that its topology lacks. Nodes and zones are measured too, and are none. */
function withMeasured(topology: Topology, metrics: Metrics): Topology {
  const known = entitiesOf(topology);
  const named = new Set([...metrics.components.keys(), ...topology.calls.flatMap(({ from, to }) => [from, to])]);
  const others = [...named].filter((name) => !known.has(name)).map((name) => ({ name, kind: 'unknown' as const }));
  return { ...topology, components: [...topology.components, ...others] };
}

export async function loadIncident(caseId: string): Promise<Incident> {
  // The graph's boxes are sized to their names, which needs the font.
  const [evidence] = await Promise.all([load('evidence', caseId), document.fonts.load(NAME_FONT)]);
  const metrics = await readMetrics(evidence.metrics);
  return {
    task: evidence.task,
    topology: withMeasured(evidence.topology, metrics),
    startMs: Date.parse(evidence.task.window.start),
    endMs: Date.parse(evidence.task.window.end),
    reportedMs: Date.parse(evidence.task.reported_at),
    changes: evidence.changes.map((change) => ({ ...change, timeMs: Date.parse(change.time) })),
    metrics,
    ...healthOf(metrics),
    logs: once(async () => {
      const lines = await unzipLines<LogLine>(await load('logs', caseId));
      const timed = lines.map((line, i) => Object.assign(line, { timeMs: Date.parse(line.time), line: i + 1 }));
      return timed.sort((a, b) => a.timeMs - b.timeMs);
    }),
    traces: once(async () => tracesOf(await unzipLines<Span>(await load('traces', caseId)))),
    cluster: once(async () => clusterOf(await unzipLines<ClusterState>(await load('objects', caseId)))),
  };
}

export async function loadTruth(caseId: string, { metrics }: Incident): Promise<Truth> {
  const truth = await load('truth', caseId);
  return {
    ...truth,
    onsetMs: truth.record?.onset ? Date.parse(truth.record.onset) : undefined,
    control: truth.control ? await readMetrics(truth.control, metrics.timesMs) : undefined,
  };
}

export type Range = [fromMs: number, toMs: number];

/** What the reader is looking at. The graph and every pane share it. */
export interface Focus {
  /** A component, node or zone. */
  component: string | null;
  /** Where the time slider stands. */
  timeMs: number;
  range: Range | undefined;
}

/** What each pane of the case view is given. */
export interface PaneProps {
  incident: Incident;
  row: CaseRow;
  /** Present once revealed. */
  truth: Truth | undefined;
  focus: Focus;
}
