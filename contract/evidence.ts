import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { digestOf, sha256 } from './digest.js';
import { InputError } from './errors.js';
import { withDigestNote } from './gzip-note.js';
import { formatJson, formatJsonLines, MAX_FILE_BYTES, parseJson, parseJsonLines, readBytes } from './json-files.js';
import { formatMetricsCsv, type MetricTable, parseMetricsCsv } from './metrics.js';
import { type ObjectState, objectStateSchema } from './objects.js';
import { once } from './once.js';
import { formatOpenMetrics, type MetricFamily, parseOpenMetrics } from './series.js';
import { givenTaskSchema, type Task } from './task.js';
import {
  type Change,
  changeSchema,
  type LogLine,
  logLineSchema,
  type Span,
  spanSchema,
  type Topology,
  topologySchema,
} from './telemetry.js';

/** All that an agent sees of one case. */
export interface Evidence {
  task: Task;
  topology: Topology;
  metrics: MetricTable;
  logs: LogLine[];
  spans: Span[];
  changes: Change[];
  /** On a platform: every series, as scraped. */
  series?: MetricFamily[] | undefined;
  /** On a platform: each new state of its Kubernetes objects and events. */
  objects?: ObjectState[] | undefined;
}

/** Each evidence file's name in an agent's folder, and its name in a testbed. */
export const STORED_NAMES = {
  'task.json': 'task.json',
  'topology.json': 'topology.json',
  'metrics.csv': 'metrics.csv.gz',
  'logs.jsonl': 'logs.jsonl.gz',
  'traces.jsonl': 'traces.jsonl.gz',
  'changes.jsonl': 'changes.jsonl',
  'series.om': 'series.om.gz',
  'objects.jsonl': 'objects.jsonl.gz',
} as const;
export type EvidenceFile = keyof typeof STORED_NAMES;
/** Those of a case on a platform. */
export const PLATFORM_FILES = Object.keys(STORED_NAMES) as EvidenceFile[];
/** Those that every case has. */
export const EVIDENCE_FILES = PLATFORM_FILES.slice(0, 6);

export const filesOf = ({ alert }: Pick<Task, 'alert'>) => (alert ? PLATFORM_FILES : EVIDENCE_FILES);

/** The files of a stored case. Its digest covers which they are. */
export const storedFilesIn = (caseDir: string) =>
  existsSync(join(caseDir, STORED_NAMES['series.om'])) ? PLATFORM_FILES : EVIDENCE_FILES;

export const storedFiles = (caseDir: string): PackedCase['files'] =>
  Object.fromEntries(
    storedFilesIn(caseDir).map((file) => [STORED_NAMES[file], readBytes(join(caseDir, STORED_NAMES[file]))]),
  );

/** The most that one evidence file may hold once unzipped. */
export const MAX_EVIDENCE_BYTES = MAX_FILE_BYTES;

const LINES_PER_BATCH = 256;

/** A case as it is stored: bytes by stored name, and the digest of what they hold. */
export interface PackedCase {
  files: Record<string, Uint8Array>;
  sha256: string;
}

/** A case's digest, from the SHA-256 of each file before compression, since zlib's bytes can differ. */
export function caseDigest(files: EvidenceFile[], digestOfFile: (file: EvidenceFile) => string): string {
  return digestOf(Object.fromEntries(files.map((file) => [file, digestOfFile(file)])));
}

/** A batch of lines at a time, since a whole file's text would be held twice more before it became bytes. */
function jsonLineBytes(rows: readonly unknown[]): Buffer {
  const batches: Buffer[] = [];
  for (let from = 0; from < rows.length; from += LINES_PER_BATCH)
    batches.push(Buffer.from(formatJsonLines(rows.slice(from, from + LINES_PER_BATCH))));
  return Buffer.concat(batches);
}

const CONTENTS: Record<EvidenceFile, (evidence: Evidence) => Buffer> = {
  'task.json': ({ task }) => Buffer.from(formatJson(task)),
  'topology.json': ({ topology }) => Buffer.from(formatJson(topology)),
  'metrics.csv': ({ metrics }) => Buffer.from(formatMetricsCsv(metrics)),
  'logs.jsonl': ({ logs }) => jsonLineBytes(logs),
  'traces.jsonl': ({ spans }) => jsonLineBytes(spans),
  'changes.jsonl': ({ changes }) => jsonLineBytes(changes),
  'series.om': ({ series = [] }) => formatOpenMetrics(series),
  'objects.jsonl': ({ objects = [] }) => jsonLineBytes(objects),
};

export const evidenceFile = (evidence: Evidence, file: EvidenceFile) => CONTENTS[file](evidence);

export function packCase(evidence: Evidence): PackedCase {
  const files: PackedCase['files'] = {};
  const digestOfCase = caseDigest(filesOf(evidence.task), (file) => {
    const bytes = evidenceFile(evidence, file);
    const digest = sha256(bytes);
    const name = STORED_NAMES[file];
    files[name] = name === file ? bytes : withDigestNote(gzipSync(bytes, { level: 4 }), digest);
    return digest;
  });
  return { files, sha256: digestOfCase };
}

export function readGzip(path: string): Buffer {
  const bytes = readBytes(path);
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_EVIDENCE_BYTES });
  } catch (error) {
    throw new InputError(
      `${path}: not gzip, or over ${MAX_EVIDENCE_BYTES} bytes once unzipped (${(error as Error).message})`,
    );
  }
}

/** One file of a stored case, unzipped. */
export function readStoredFile(caseDir: string, file: EvidenceFile): Buffer {
  const path = join(caseDir, STORED_NAMES[file]);
  return STORED_NAMES[file] === file ? readBytes(path) : readGzip(path);
}

/** Evidence whose parts are each made when first used. */
export function evidenceFrom(makers: { [Part in keyof Evidence]-?: () => Evidence[Part] }): Evidence {
  const parts = Object.entries(makers).map(([part, make]) => [
    part,
    { get: once<unknown>(make), enumerable: true, configurable: true },
  ]);
  return Object.defineProperties({} as Evidence, Object.fromEntries(parts));
}

/** Evidence whose files are each read and checked when first used. `where` is the folder that errors name. */
export function lazyEvidence(read: (file: EvidenceFile) => Uint8Array, where: string): Evidence {
  const parsed = <T>(file: EvidenceFile, parse: (text: string, path: string) => T) =>
    parse(new TextDecoder().decode(read(file)), join(where, file));
  const task = once(() => parsed('task.json', (text, path) => parseJson(text, givenTaskSchema, path)));
  return evidenceFrom({
    task,
    topology: () => parsed('topology.json', (text, path) => parseJson(text, topologySchema, path)),
    metrics: () => parsed('metrics.csv', parseMetricsCsv),
    logs: () => parsed('logs.jsonl', (text, path) => parseJsonLines(text, logLineSchema, path)),
    spans: () => parsed('traces.jsonl', (text, path) => parseJsonLines(text, spanSchema, path)),
    changes: () => parsed('changes.jsonl', (text, path) => parseJsonLines(text, changeSchema, path)),
    series: () => task().alert && parsed('series.om', parseOpenMetrics),
    objects: () =>
      task().alert && parsed('objects.jsonl', (text, path) => parseJsonLines(text, objectStateSchema, path)),
  });
}

/** The evidence of a case in a testbed. */
export function readStoredEvidence(caseDir: string): Evidence {
  return lazyEvidence((file) => readStoredFile(caseDir, file), caseDir);
}

/** The evidence in an agent's folder, where the files are unzipped. */
export function readEvidenceFolder(dir: string): Evidence {
  return lazyEvidence((file) => readBytes(join(dir, file)), dir);
}
