import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { caseRecordSchema } from '../../../contract/case-record.js';
import { digestOf, sha256 } from '../../../contract/digest.js';
import { InputError } from '../../../contract/errors.js';
import {
  caseDigest,
  type Evidence,
  type EvidenceFile,
  filesOf,
  readGzip,
  readStoredFile,
} from '../../../contract/evidence.js';
import type { Fields } from '../../../contract/fields.js';
import { readJson } from '../../../contract/json-files.js';
import { GENERATED_SYSTEM, type Label } from '../../../contract/label.js';
import { METRIC_KEYS, parseMetricsCsv, seriesOf } from '../../../contract/metrics.js';
import { objectStateSchema } from '../../../contract/objects.js';
import { parseOpenMetrics } from '../../../contract/series.js';
import { type FaultNote, type Task, taskSchema } from '../../../contract/task.js';
import { type Change, changeSchema, logLineSchema, spanSchema, topologySchema } from '../../../contract/telemetry.js';
import { CONTROL_FILE, RECORD_FILE } from '../../../contract/testbed.js';
import { symptomsOf } from '../symptoms/symptoms.js';
import type { Symptoms } from '../symptoms/table.js';
import { holdsSeed, type Leak, leaksIn } from './leaks.js';
import { type Phrase, phrasesOf, sayingsOf } from './phrases.js';
import { asWritten, rowsAsWritten, undescribedFields } from './rows.js';
import { sketchOf } from './sketch.js';
import { type Sensitive, sensitiveIn, textsOf } from './texts.js';

export interface ProfileSettings {
  publicDir: string;
  hiddenDir: string;
  fields: Fields;
  seeds: string[];
  mechanisms: string[];
  /** The ids of the cases whose symptoms are wanted. */
  forLearner: string[];
}

/** What the audit keeps of a case. Its evidence is read once, and is too big to hold. */
export interface CaseProfile {
  label: Label;
  task: Pick<Task, 'case_id' | 'prompt' | 'window' | 'reported_at' | 'allowed_causes'> & {
    faults: Pick<FaultNote, 'id' | 'category'>[];
  };
  /** The same for the cases of one system. */
  system: string;
  components: string[];
  metricColumns: string;
  sha256: string;
  telemetrySha256: string;
  /** Of the parts that must be the same in every case of a system. */
  framingSha256: string;
  fileTimeMs: number;
  onset: string | null;
  failedChecks: string[];
  undescribed: string[];
  leaks: Leak[];
  sensitive: Sensitive[];
  sketch: number[] | undefined;
  latestChange: Change | undefined;
  phrases: Phrase[];
  /** On a platform: its lines' runs of words, and its series' names. */
  sayings: string[];
  /** Empty for a case that the learner is not shown. */
  symptoms: Symptoms;
}

function readEvidence(text: (file: EvidenceFile) => string): Evidence {
  const task = asWritten(text('task.json'), taskSchema, 'task.json');
  return {
    task,
    topology: asWritten(text('topology.json'), topologySchema, 'topology.json'),
    metrics: parseMetricsCsv(text('metrics.csv'), 'metrics.csv'),
    logs: rowsAsWritten(text('logs.jsonl'), logLineSchema, 'logs.jsonl'),
    spans: rowsAsWritten(text('traces.jsonl'), spanSchema, 'traces.jsonl'),
    changes: rowsAsWritten(text('changes.jsonl'), changeSchema, 'changes.jsonl'),
    series: task.alert && parseOpenMetrics(text('series.om'), 'series.om'),
    objects: task.alert && rowsAsWritten(text('objects.jsonl'), objectStateSchema, 'objects.jsonl'),
  };
}

function readRecord(dir: string) {
  const [recordPath, controlPath] = [join(dir, RECORD_FILE), join(dir, CONTROL_FILE)];
  if (existsSync(controlPath)) parseMetricsCsv(readGzip(controlPath).toString(), controlPath);
  return existsSync(recordPath) ? readJson(recordPath, caseRecordSchema) : undefined;
}

function profile(
  label: Label,
  { publicDir, hiddenDir, fields, seeds, mechanisms, forLearner }: ProfileSettings,
): CaseProfile {
  const dir = join(publicDir, 'cases', label.case_id);
  const digests = new Map<EvidenceFile, string>();
  const seedLeaks: Leak[] = [];
  const evidence = readEvidence((file) => {
    const bytes = readStoredFile(dir, file);
    const text = bytes.toString();
    digests.set(file, sha256(bytes));
    if (holdsSeed(text, seeds)) seedLeaks.push({ kind: 'seed', detail: `${file} holds it` });
    return text;
  });
  const { task, topology, metrics, logs, spans, changes } = evidence;
  const badTime = metrics.rows.findIndex(({ time }) => Number.isNaN(Date.parse(time)));
  if (badTime >= 0) throw new InputError(`metrics.csv:${badTime + 2}: the time is not a time.`);
  const record = readRecord(join(hiddenDir, 'cases', label.case_id));
  const onset = record?.onset ?? null;
  const header = Object.fromEntries([...Object.keys(METRIC_KEYS), ...metrics.columns].map((name) => [name, 0]));
  const [texts, allSeries, reportedAtMs] = [textsOf(evidence), seriesOf(metrics), Date.parse(task.reported_at)];
  const { case_id, window, reported_at, objectives, alert, ...framing } = task;
  return {
    label,
    task: {
      case_id,
      window,
      reported_at,
      prompt: task.prompt,
      allowed_causes: task.allowed_causes,
      faults: task.faults.map(({ id, category }) => ({ id, category })),
    },
    system: label.system === GENERATED_SYSTEM ? digestOf(topology) : label.system,
    components: topology.components.map(({ name }) => name).sort(),
    metricColumns: metrics.columns.join(),
    sha256: caseDigest(filesOf(task), (file) => digests.get(file) ?? ''),
    telemetrySha256: digestOf([...digests].filter(([file]) => file !== 'task.json')),
    framingSha256: digestOf(framing),
    fileTimeMs: Math.max(...readdirSync(dir).map((name) => statSync(join(dir, name)).mtimeMs)),
    onset,
    failedChecks: record?.checks.filter(({ passed }) => !passed).map(({ check }) => check) ?? [],
    undescribed: Object.entries({
      'task.json': [task],
      'topology.json': [topology],
      'metrics.csv': [header],
      'logs.jsonl': logs,
      'traces.jsonl': spans,
      'changes.jsonl': changes,
      'objects.jsonl': evidence.objects ?? [],
    }).flatMap(([file, rows]) => undescribedFields(file, rows, fields)),
    leaks: [...seedLeaks, ...leaksIn(task, texts, { label, onset, mechanisms })],
    sensitive: sensitiveIn(texts),
    sketch: sketchOf(allSeries, reportedAtMs),
    latestChange: changes
      .filter(({ time }) => Date.parse(time) <= reportedAtMs)
      .sort((a, b) => Date.parse(b.time) - Date.parse(a.time))[0],
    phrases: phrasesOf(evidence),
    sayings: task.alert ? sayingsOf(evidence) : [],
    symptoms: forLearner.includes(label.case_id) ? symptomsOf(evidence, allSeries) : new Map(),
  };
}

/** The job that reads one case. A file that does not fit its schema is a finding, not an error. */
export default function profileCase(label: Label, settings: ProfileSettings): CaseProfile | { unreadable: string } {
  try {
    return profile(label, settings);
  } catch (error) {
    if (error instanceof InputError) return { unreadable: error.message };
    throw error;
  }
}
