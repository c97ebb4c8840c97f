import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { digestOf } from './digest.js';
import { isoTime } from './format.js';
import { formatJsonLines, readJsonLines } from './json-files.js';
import { isOpen } from './label.js';
import { readManifest } from './manifest.js';
import type { Supervision } from './progress.js';
import type { StoredRun } from './run.js';
import { HiddenTestbed, type PublicTestbed } from './testbed.js';

export const SUBMISSIONS_FILE = 'submissions.jsonl';

const submissionSchema = z.object({
  time: isoTime,
  run_id: z.string(),
  agent: z.string(),
  partition: z.string(),
  attempts: z.number().int(),
  answers_sha256: z.string().describe('Scoring the same answers again is not a new submission.'),
});
export type Submission = z.infer<typeof submissionSchema>;

export function readSubmissions(hiddenDir: string): Submission[] {
  const path = join(hiddenDir, SUBMISSIONS_FILE);
  return existsSync(path) ? readJsonLines(path, submissionSchema) : [];
}

/** Notes that a run was scored against a release's secret labels, and warns once its agent is over the limit. */
export function logSubmission(testbed: PublicTestbed, { record, results }: StoredRun, watch: Supervision = {}): void {
  const { hiddenDir, present } = new HiddenTestbed(testbed);
  const manifest = readManifest(testbed);
  if (!manifest || !present || isOpen(record.partition)) return;
  const submission: Submission = {
    time: new Date().toISOString(),
    run_id: record.id,
    agent: record.agent.name,
    partition: record.partition,
    attempts: results.length,
    answers_sha256: digestOf(results.map((result) => [result.case_id, result.repeat, result.cause_id].join()).sort()),
  };
  const earlier = readSubmissions(hiddenDir).filter(({ agent }) => agent === submission.agent);
  if (earlier.some((old) => old.run_id === record.id && old.answers_sha256 === submission.answers_sha256)) return;
  try {
    appendFileSync(join(hiddenDir, SUBMISSIONS_FILE), formatJsonLines([submission]));
  } catch (error) {
    watch.onNotice?.(`This submission could not be logged: ${(error as Error).message}`);
  }
  const limit = manifest.stewardship.submission_limit;
  if (earlier.length >= limit) {
    watch.onNotice?.(
      `This is submission ${earlier.length + 1} of ${JSON.stringify(submission.agent)}, and the release allows ${limit}. Its score may be fitted to the test cases.`,
    );
  }
}
