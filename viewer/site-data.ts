import type { Attempt } from '../contract/attempt.js';
import type { AuditReport, beatsFloor, Shortcut } from '../contract/audit.js';
import type { Benchmark } from '../contract/benchmark.js';
import type { Card } from '../contract/card.js';
import type { CaseRecord, CheckName, Rejection } from '../contract/case-record.js';
import type { Label, Partition } from '../contract/label.js';
import type { LiveOutcome } from '../contract/live/outcome.js';
import type { AgentRecord, Result, RunRecord } from '../contract/run.js';
import type { Task } from '../contract/task.js';
import type { Change, Topology } from '../contract/telemetry.js';
import type { Sight } from '../harness/scoring/failures/kinds.js';
import type { Postmortem } from '../harness/scoring/failures/postmortem.js';
import type { MarkedAttempt } from '../harness/scoring/marks.js';
import type { Board } from './boards.js';

/** A gzipped file, as the testbed stores it, in base64. */
type Zipped = string;

/** What the pages can load: `data/<kind>.js`, or `data/<kind>/<case_id>.js`. A run is known by its place in `runs`. */
export interface SiteData {
  overview: Overview;
  /** Only a server has it. */
  revision: string;
  cases: CaseRow[];
  testbed: TestbedFacts;
  evidence: CaseEvidence;
  logs: Zipped;
  traces: Zipped;
  /** Only a case on a platform has it. */
  objects: Zipped;
  truth: CaseTruth;
  /** By run, then by repeat. */
  attempts: ShownAttempt[][];
  /** The same. Only a case with a story has it, and a page asks for it only after Reveal. */
  postmortems: Postmortem[][];
  /** The wrong attempts on open cases. A page asks for it only to list the cases behind a count of them. */
  failures: ListedFailure[];
}

export interface ListedFailure extends Pick<Postmortem, 'case_id' | 'blamed'> {
  run: number;
  /** What it had of the cause's evidence, if there is a fault. */
  sight: Sight | undefined;
}

export interface Overview {
  name: string;
  version: string | undefined;
  fingerprint: string;
  partitions: Record<string, number>;
  /** Whether the site holds secret labels. */
  revealed: boolean;
  /** The listed cases whose labels and answers are left out. */
  withheld: number;
  /** On a server, it changes whenever a run does. */
  revision: string | undefined;
  runs: RunSummary[];
  boards: Board[];
}

export interface RunSummary extends Pick<AgentRecord, 'name' | 'model' | 'scaffold' | 'uses_catalog'> {
  partition: RunRecord['partition'];
  partial: boolean;
  unisolated: boolean;
  /** In a prose run: how many mappings were corrected. */
  corrected?: number;
  done: number;
  planned: number;
  /** It is unfinished, and no process is at work on it. */
  stopped: boolean;
  /** Why it is on no board. */
  unscored: string | undefined;
}

/** The marks are absent where the attempt was not marked. */
export interface CaseAnswer
  extends Pick<Result, 'repeat' | 'status' | 'cause_id'>,
    Partial<Pick<MarkedAttempt, 'right' | 'rank' | 'componentRank'>> {
  confusion?: { category: string; fault: string };
  live?: Pick<LiveOutcome, 'harm_avoided' | 'resolved'>;
}

export interface CaseRow {
  id: string;
  partition: Partition;
  /** False where the label and the answers are withheld. */
  open: boolean;
  label?: Pick<
    Label,
    'cause_id' | 'component' | 'category' | 'fault' | 'difficulty' | 'system' | 'origin' | 'unresolved' | 'hops'
  >;
  /** The label's row in each confusion table. */
  confusion?: { category: string; fault: string } | undefined;
  /** By run, then by repeat. */
  answers: CaseAnswer[][];
}

export interface CaseEvidence {
  task: Task;
  topology: Topology;
  changes: Change[];
  metrics: Zipped;
}

export interface CaseTruth {
  label: Label;
  accepted: string[];
  story: CaseRecord['story'];
  record: Pick<CaseRecord, 'onset' | 'proof' | 'checks' | 'injection' | 'changed'> | undefined;
  control: Zipped | undefined;
}

export type ShownAttempt = Pick<Attempt, 'result' | 'transcript' | 'output' | 'stderr' | 'retries'>;

export interface CoverageTable {
  by: 'partition' | 'difficulty' | 'system';
  /** Whether the cases with secret labels were left out of it. */
  openOnly: boolean;
  /** The column that pools the rest has no value. */
  columns: { title: string; value: string | undefined }[];
  /** By category, then by column. */
  counts: number[][];
}

type ShownShortcut = Shortcut & { standing: ReturnType<typeof beatsFloor> };

export interface TestbedFacts {
  benchmark: Benchmark;
  card: Card | undefined;
  audit: (Pick<AuditReport, 'passed' | 'checks'> & { shortcuts: ShownShortcut[] }) | undefined;
  coverage: CoverageTable[];
  rejections: { reasons: { reason: CheckName; scenarios: number }[]; scenarios: Rejection[] | undefined } | undefined;
}
