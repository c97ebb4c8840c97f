import { existsSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { attemptPath, readAttempt, type TranscriptEvent } from '../contract/attempt.js';
import { InputError } from '../contract/errors.js';
import { type EvidenceFile, STORED_NAMES } from '../contract/evidence.js';
import { readBytes } from '../contract/json-files.js';
import type { Label } from '../contract/label.js';
import type { Result } from '../contract/run.js';
import { CONTROL_FILE, HiddenTestbed, type PublicTestbed, RECORD_FILE } from '../contract/testbed.js';
import { type Postmortem, postmortemOf } from '../harness/scoring/failures/postmortem.js';
import type { SiteRun } from './run-data.js';
import type { CaseEvidence, CaseTruth, ShownAttempt } from './site-data.js';

const MAX_TEXT_LETTERS = 200_000;

/** A testbed or run from a stranger could hold a link to any of the reader's files. */
function inside(root: string, path: string): string {
  if (!existsSync(path) || realpathSync(path).startsWith(realpathSync(root) + sep)) return path;
  throw new InputError(`${path}: this links to a place outside ${root}. Put a copy of the file there instead.`);
}

function storedPath(testbed: PublicTestbed, caseId: string, file: EvidenceFile): string {
  return inside(testbed.publicDir, join(testbed.caseDir(caseId), STORED_NAMES[file]));
}

/** The large files go to the browser still zipped, which is what makes a report quick to write. */
export function zipped(testbed: PublicTestbed, caseId: string, file: EvidenceFile): string {
  return readBytes(storedPath(testbed, caseId, file)).toString('base64');
}

export function caseEvidence(testbed: PublicTestbed, caseId: string): CaseEvidence {
  for (const file of ['task.json', 'topology.json', 'changes.jsonl'] as const) storedPath(testbed, caseId, file);
  const { task, topology, changes } = testbed.evidence(caseId);
  return { task, topology, changes, metrics: zipped(testbed, caseId, 'metrics.csv') };
}

function hiddenPath({ hiddenDir }: HiddenTestbed, caseId: string, file: string): string {
  return inside(hiddenDir, join(hiddenDir, 'cases', caseId, file));
}

/** Each run's attempts at a case, the right ones too, held against its story. */
export function casePostmortems(testbed: PublicTestbed, runs: SiteRun[], caseId: string): Postmortem[][] {
  hiddenPath(new HiddenTestbed(testbed), caseId, RECORD_FILE);
  return runs.map(({ marked: run }) => {
    const marked = run?.cases.find(({ label }) => label.case_id === caseId);
    return run && marked ? marked.attempts.flatMap((attempt) => postmortemOf(run, marked, attempt) ?? []) : [];
  });
}

export function caseTruth(testbed: PublicTestbed, label: Label): CaseTruth {
  const hidden = new HiddenTestbed(testbed);
  const path = (file: string) => hiddenPath(hidden, label.case_id, file);
  const record = existsSync(path(RECORD_FILE)) ? hidden.record(label.case_id) : undefined;
  return {
    label,
    accepted: [label.cause_id, ...(label.accepted ?? [])],
    story: record?.story,
    // The scenario stays behind, whatever is revealed, since it holds a seed.
    record: record && {
      onset: record.onset,
      proof: record.proof,
      checks: record.checks,
      injection: record.injection,
      changed: record.changed,
    },
    control: existsSync(path(CONTROL_FILE)) ? readBytes(path(CONTROL_FILE)).toString('base64') : undefined,
  };
}

function clip(text: string): string {
  const over = text.length - MAX_TEXT_LETTERS;
  return over > 0
    ? `${text.slice(0, MAX_TEXT_LETTERS)}\n… ${over} more characters are in the run's attempts folder.`
    : text;
}

export function shownAttempt(runDir: string, result: Result): ShownAttempt {
  inside(runDir, attemptPath(runDir, result.case_id, result.repeat));
  const {
    transcript = [],
    output = '',
    stderr,
    retries = [],
  } = readAttempt(runDir, result.case_id, result.repeat) ?? {};
  const clipped = (event: TranscriptEvent) =>
    event.type === 'tool' ? { ...event, output: clip(event.output) } : { ...event, text: clip(event.text) };
  return { result, transcript: transcript.map(clipped), output: clip(output), stderr, retries };
}
