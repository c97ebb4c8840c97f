import { mkdirSync, readdirSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Benchmark } from './benchmark.js';
import type { Rejection } from './case-record.js';
import { describeFields, type MetricNotes } from './fields.js';
import { writeJson, writeJsonLines } from './json-files.js';
import { isOpen, type Label } from './label.js';

/** Every case file gets this time, since how long a case took to make could hint at its label. */
const FILE_TIME = new Date('2000-01-01T00:00:00Z');

/** Writes one half of a case. The folder appears whole or not at all. */
export function storeCaseFiles(
  testbedDir: string,
  half: 'public' | 'hidden',
  caseId: string,
  files: Record<string, Uint8Array | string>,
): void {
  const staged = join(testbedDir, 'hidden', 'staging', `${half}-${caseId}`);
  rmSync(staged, { recursive: true, force: true });
  mkdirSync(staged, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(staged, name), content);
  placeCaseFolder(testbedDir, half, caseId, staged);
}

/** Moves a finished folder into place as one half of a case. */
export function placeCaseFolder(testbedDir: string, half: 'public' | 'hidden', caseId: string, staged: string): void {
  for (const name of readdirSync(staged)) utimesSync(join(staged, name), FILE_TIME, FILE_TIME);
  const final = join(testbedDir, half, 'cases', caseId);
  mkdirSync(dirname(final), { recursive: true });
  rmSync(final, { recursive: true, force: true });
  renameSync(staged, final);
  utimesSync(final, FILE_TIME, FILE_TIME);
}

/** An atomic write that was killed leaves its temporary file, which is the real name with a number after it. */
function removeHalfWritten(testbedDir: string): void {
  for (const dir of [join(testbedDir, 'public'), join(testbedDir, 'hidden')]) {
    for (const name of readdirSync(dir)) if (/\.jsonl?\.\d+$/.test(name)) rmSync(join(dir, name));
  }
}

export interface TestbedContent {
  benchmark: Benchmark;
  cases: { label: Label; sha256: string }[];
  rejections: Rejection[];
  metrics?: MetricNotes;
}

/** Writes the files that describe the stored cases. The index comes last, and marks the testbed as finished. */
export function finishTestbed(testbedDir: string, { benchmark, cases, rejections, metrics }: TestbedContent): void {
  const ordered = cases.toSorted((a, b) => (a.label.case_id < b.label.case_id ? -1 : 1));
  const labels = ordered.map(({ label }) => label);
  const open = labels.filter(({ partition }) => isOpen(partition));
  const index = ordered.map(({ label, sha256 }) => ({ case_id: label.case_id, partition: label.partition, sha256 }));
  rmSync(join(testbedDir, 'hidden', 'staging'), { recursive: true, force: true });
  removeHalfWritten(testbedDir);
  writeJsonLines(join(testbedDir, 'hidden', 'labels.jsonl'), labels);
  writeJsonLines(join(testbedDir, 'hidden', 'rejected.jsonl'), rejections);
  writeJson(join(testbedDir, 'public', 'benchmark.json'), benchmark);
  writeJson(join(testbedDir, 'public', 'fields.json'), describeFields(metrics));
  writeJsonLines(join(testbedDir, 'public', 'validation-labels.jsonl'), open);
  writeJsonLines(join(testbedDir, 'public', 'index.jsonl'), index);
}
