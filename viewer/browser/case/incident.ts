import type { Change, LogLine, Span, Topology } from '../../../contract/telemetry.js';
import type { CaseEvidence, CaseRow, CaseTruth } from '../../site-data.js';
import { type Health, healthOf } from '../evidence/health.js';
import { type Metrics, readMetrics } from '../evidence/metrics.js';
import { type Trace, tracesOf } from '../evidence/traces.js';
import { load, unzipLines } from '../loading.js';
import { numberParam } from '../route.js';
import { NAME_FONT } from './graph-layout.js';

export interface TimedLine extends LogLine {
  timeMs: number;
  /** Its place in the file, from 1. */
  line: number;
}

/** One case's evidence, ready to draw. Logs and traces are fetched when they are first asked for. */
export interface Incident extends Omit<CaseEvidence, 'metrics' | 'changes'> {
  startMs: number;
  endMs: number;
  reportedMs: number;
  changes: (Change & { timeMs: number })[];
  metrics: Metrics;
  health: Map<string, Health[]>;
  logs: () => Promise<TimedLine[]>;
  traces: () => Promise<Trace[]>;
}

export interface Truth extends Omit<CaseTruth, 'control'> {
  onsetMs: number | undefined;
  control: Metrics | undefined;
}

function once<T>(start: () => Promise<T>): () => Promise<T> {
  let started: Promise<T> | undefined;
  return () => (started ??= start());
}

/** A collected case may measure components that its topology lacks. */
function withMeasured(topology: Topology, metrics: Metrics): Topology {
  const known = new Set(topology.components.map(({ name }) => name));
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
    health: healthOf(metrics),
    logs: once(async () => {
      const lines = await unzipLines<LogLine>(await load('logs', caseId));
      const timed = lines.map((line, i) => Object.assign(line, { timeMs: Date.parse(line.time), line: i + 1 }));
      return timed.sort((a, b) => a.timeMs - b.timeMs);
    }),
    traces: once(async () => tracesOf(await unzipLines<Span>(await load('traces', caseId)))),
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

/** Links give times as seconds into the window. */
export function secondsIn({ startMs }: Incident, timeMs: number): number {
  return (timeMs - startMs) / 1000;
}

export function timeParam(incident: Incident, params: URLSearchParams, name: string): number | undefined {
  const seconds = numberParam(params, name);
  if (seconds === undefined) return undefined;
  return Math.max(incident.startMs, Math.min(incident.endMs, Math.round(incident.startMs + seconds * 1000)));
}

/** What each pane of the case view is given. */
export interface PaneProps {
  incident: Incident;
  row: CaseRow;
  /** Present once revealed. */
  truth: Truth | undefined;
  /** Where the time slider stands. */
  timeMs: number;
}
