import { join } from 'node:path';
import { InputError } from '../../contract/errors.js';
import { groupBy } from '../../contract/group-by.js';
import type { Label } from '../../contract/label.js';
import type { Result, StoredRun } from '../../contract/run.js';
import { splitCause } from '../../contract/task.js';
import type { PublicTestbed } from '../../contract/testbed.js';
import type { AnswerKey, CaseKey } from './answer-key.js';

export interface MarkedAttempt {
  result: Result;
  /** Exact match: the primary metric. */
  right: boolean;
  /** Where a right cause comes in the answer's ranking, from 1; null if it is not there. */
  rank: number | null;
  /** The same among the components that the ranking names. */
  componentRank: number | null;
}

export interface MarkedCase extends CaseKey {
  /** The attempts that count, failures included, in order of repeat. */
  attempts: MarkedAttempt[];
  /** Attempts lost to infrastructure. */
  gaps: number;
  /** Attempts that the run has not made yet. */
  pending: number;
}

/** A run joined to its labels. Every score, comparison and report starts from this. */
export interface MarkedRun {
  run: StoredRun;
  testbed: PublicTestbed;
  /** In order of case id. */
  cases: MarkedCase[];
  /** Cases whose cause is in dispute. They count in no figure. */
  unresolved: Label[];
}

export function markAttempt(
  result: Result,
  { rightCauses, faults }: Pick<CaseKey, 'rightCauses' | 'faults'>,
): MarkedAttempt {
  const answered = result.status === 'answered' && result.cause_id !== null;
  const ranking = answered ? [result.cause_id ?? '', ...(result.ranked ?? [])] : [];
  const place = <T>(ranked: T[], wanted: T[]) =>
    [...new Set(ranked)].findIndex((one) => wanted.includes(one)) + 1 || null;
  const components = (causes: string[]) => causes.map((cause) => splitCause(cause, faults).component);
  const rank = place(ranking, rightCauses);
  return { result, right: rank === 1, rank, componentRank: place(components(ranking), components(rightCauses)) };
}

export function markRun(run: StoredRun, key: AnswerKey): MarkedRun {
  refuseMalformed(run, key.testbed);
  const byCase = groupBy(run.results, ({ case_id }) => case_id);
  const cases = run.record.case_ids.toSorted().map((caseId): MarkedCase => {
    const caseKey = key.of(caseId);
    const results = (byCase.get(caseId) ?? []).toSorted((a, b) => a.repeat - b.repeat);
    const counted = results.filter(({ status }) => status !== 'infrastructure');
    return {
      ...caseKey,
      attempts: counted.map((result) => markAttempt(result, caseKey)),
      gaps: results.length - counted.length,
      pending: run.record.protocol.repeats - results.length,
    };
  });
  return {
    run,
    testbed: key.testbed,
    cases: cases.filter(({ label }) => !label.unresolved),
    unresolved: cases.map(({ label }) => label).filter(({ unresolved }) => unresolved),
  };
}

function refuseMalformed({ dir, record, results }: StoredRun, { index }: PublicTestbed): void {
  const malformed = (file: string, problem: string) =>
    new InputError(`${join(dir, file)}: ${problem}. The run is malformed.`);
  const planned = new Set(record.case_ids);
  if (planned.size < record.case_ids.length) throw malformed('run.json', 'a case is planned twice');
  const offered = index.filter(({ partition }) => record.partition === 'all' || partition === record.partition);
  const offeredIds = new Set(offered.map(({ case_id }) => case_id));
  const stranger = record.case_ids.find((caseId) => !offeredIds.has(caseId));
  if (stranger) throw malformed('run.json', `case ${stranger} is not in the testbed's partition "${record.partition}"`);
  // A packed release has no holdout cases, so a run of all of it has none either.
  const left = offered.find(
    ({ case_id, partition }) => !planned.has(case_id) && (partition !== 'holdout' || record.partition !== 'all'),
  );
  if (left && !record.partial)
    throw malformed('run.json', `it leaves out case ${left.case_id}, but is not marked as partial`);
  const seen = new Set<string>();
  for (const { case_id, repeat, status, cause_id } of results) {
    const attempt = `case ${case_id}, repeat ${repeat}`;
    if (!planned.has(case_id) || repeat >= record.protocol.repeats)
      throw malformed('results.jsonl', `${attempt} was not planned`);
    if (seen.has(attempt)) throw malformed('results.jsonl', `${attempt} has two results`);
    if (status === 'answered' && cause_id === null)
      throw malformed('results.jsonl', `${attempt} is answered, with no cause`);
    seen.add(attempt);
  }
}
