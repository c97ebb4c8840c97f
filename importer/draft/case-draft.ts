import { createHash } from 'node:crypto';
import { createWriteStream, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { InputError } from '../../contract/errors.js';
import {
  caseDigest,
  EVIDENCE_FILES,
  type EvidenceFile,
  MAX_EVIDENCE_BYTES,
  STORED_NAMES,
} from '../../contract/evidence.js';
import type { MetricNotes } from '../../contract/fields.js';
import { isoOfNs } from '../../contract/nanoseconds.js';
import { newTask } from '../../contract/new-task.js';
import type { Topology } from '../../contract/telemetry.js';
import type { CaseFacts } from '../source.js';
import { LogCopies } from './log-copies.js';
import { MetricRows } from './metric-rows.js';
import { inPieces, type SpoolFolder } from './spool.js';
import type { TimeShift } from './time-shift.js';
import { Timeline } from './timeline.js';

export interface WrittenCase {
  sha256: string;
  missingSignals: string[];
  /** What was left out to keep a file within its limit. */
  thinned: string[];
  metrics: MetricNotes;
}

export interface WritingContext {
  topology: Topology;
  describeMetric: (metric: string) => MetricNotes[string];
  maxFileBytes: number;
  shift: TimeShift | undefined;
  onClash: (series: string, reason: string) => void;
  signal: AbortSignal | undefined;
}

/** The evidence of one case, gathered on disk as its files are read. */
export class CaseDraft {
  readonly metrics: MetricRows;
  readonly logs: Timeline;
  readonly spans: Timeline;
  readonly logCopies = new LogCopies();
  readonly measured = new Set<string>();
  private readonly window: { startNs: bigint; endNs: bigint };

  constructor(
    readonly id: string,
    readonly facts: CaseFacts,
    folder: SpoolFolder,
  ) {
    this.metrics = new MetricRows(folder);
    this.logs = new Timeline(folder);
    this.spans = new Timeline(folder);
    this.window = { startNs: facts.reportedAtNs, endNs: facts.reportedAtNs, ...facts.window };
  }

  covers(timeNs: bigint): boolean {
    return timeNs >= this.window.startNs && timeNs <= this.window.endNs;
  }

  /** Where the source gives no window, each measurement widens it. */
  stretchTo(timeNs: bigint): void {
    if (this.facts.window) return;
    if (timeNs < this.window.startNs) this.window.startNs = timeNs;
    if (timeNs > this.window.endNs) this.window.endNs = timeNs;
  }

  /** Writes the six files into a folder. */
  async write(dir: string, context: WritingContext): Promise<WrittenCase> {
    const { facts } = this;
    const { changes = [] } = facts;
    const [logs, spans] = [this.logs.within(context.maxFileBytes), this.spans.within(context.maxFileBytes)];
    const sizes = { metrics: this.measured.size, logs: logs.rows, traces: spans.rows, changes: changes.length };
    const missingSignals = Object.entries(sizes).flatMap(([signal, size]) => (size === 0 ? [signal] : []));
    const window = { start: isoOfNs(this.window.startNs), end: isoOfNs(this.window.endNs) };
    if (sizes.metrics + sizes.logs + sizes.traces === 0) {
      throw new InputError(
        `${facts.name}: no metric, log line or span lies between ${window.start} and ${window.end}. Check the window and the time zone.`,
      );
    }
    const thinned = [
      logs.rows < this.logs.rows &&
        `The logs are a sample: ${logs.rows} of ${this.logs.rows} lines, with warnings and errors kept first.`,
      spans.rows < this.spans.rows &&
        `The traces are a sample of whole traces: ${spans.rows} of ${this.spans.rows} spans.`,
    ].filter((note) => note !== false);
    const metrics = Object.fromEntries(this.metrics.columns.map((name) => [name, context.describeMetric(name)]));
    const { shift } = context;
    const moved = (time: string) => shift?.iso(time) ?? time;
    const movedRows = (lines: Iterable<string>) => shift?.rows(lines) ?? lines;
    const metricLines = this.metrics.lines(context.onClash);
    const task = newTask(
      {
        case_id: this.id,
        window: { start: moved(window.start), end: moved(window.end) },
        reported_at: moved(isoOfNs(facts.reportedAtNs)),
        objectives: facts.objectives ?? [],
        allowed_causes: [...new Set(facts.allowedCauses([...this.measured]))].sort(),
        faults: facts.faults.toSorted((a, b) => (a.id < b.id ? -1 : 1)),
        missing_signals: missingSignals,
        notes: [...(facts.notes ?? []), ...thinned],
      },
      metrics,
    );
    const contents: [EvidenceFile, Iterable<string>][] = [
      ['task.json', [JSON.stringify(task, null, 2)]],
      ['topology.json', [JSON.stringify(context.topology, null, 2)]],
      ['metrics.csv', shift?.table(metricLines) ?? metricLines],
      ['logs.jsonl', movedRows(logs.lines)],
      ['traces.jsonl', movedRows(spans.lines)],
      ['changes.jsonl', movedRows(changes.map((change) => JSON.stringify(change)))],
    ];
    mkdirSync(dir, { recursive: true });
    const digests = new Map<EvidenceFile, string>();
    for (const [file, lines] of contents) digests.set(file, await this.writeFile(dir, file, lines, context.signal));
    return { sha256: caseDigest(EVIDENCE_FILES, (file) => digests.get(file) ?? ''), missingSignals, thinned, metrics };
  }

  private async writeFile(dir: string, file: EvidenceFile, lines: Iterable<string>, signal?: AbortSignal) {
    const hash = createHash('sha256');
    const tooLarge = `${this.facts.name}: ${file} is over the limit of ${MAX_EVIDENCE_BYTES} bytes. Narrow the window, or leave files out.`;
    function* pieces() {
      let bytes = 0;
      for (const text of inPieces(lines)) {
        signal?.throwIfAborted();
        const piece = Buffer.from(text);
        bytes += piece.length;
        if (bytes > MAX_EVIDENCE_BYTES) throw new InputError(tooLarge);
        hash.update(piece);
        yield piece;
      }
    }
    const stored = createWriteStream(join(dir, STORED_NAMES[file]));
    await (STORED_NAMES[file] === file ? pipeline(pieces, stored) : pipeline(pieces, createGzip({ level: 4 }), stored));
    return hash.digest('hex');
  }
}
