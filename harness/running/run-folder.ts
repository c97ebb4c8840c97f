import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { type Attempt, attemptPath, readAttempt } from '../../contract/attempt.js';
import { InputError } from '../../contract/errors.js';
import { writeJson, writeJsonLines } from '../../contract/json-files.js';
import { hasReport, type Result, type RunRecord, readRun } from '../../contract/run.js';
import { isLockFile, lockFolder } from '../../jobs/folder-lock.js';
import { refuseOtherSettings } from './same-settings.js';
import { Spent } from './spent.js';
import { Tally } from './tally.js';

export interface PlannedAttempt {
  caseId: string;
  repeat: number;
}

/** A run's folder, locked for writing. Opening one that was begun with the same settings resumes it. */
export class RunFolder {
  readonly record: RunRecord;
  readonly tally = new Tally();
  readonly spent: Spent;
  readonly close: () => void;
  private readonly resultsPath: string;

  constructor(
    readonly dir: string,
    wanted: RunRecord,
    retryGaps = false,
  ) {
    refuseOtherContent(dir);
    this.resultsPath = join(dir, 'results.jsonl');
    this.close = lockFolder(dir);
    try {
      const earlier = existsSync(join(dir, 'run.json')) ? readRun(dir) : undefined;
      const results = earlier ? withUnlisted(dir, earlier.record, earlier.results) : [];
      // A run with no result has nothing to protect, so a first try that failed can be mended and made again.
      this.record = earlier && results.length > 0 ? earlier.record : wanted;
      if (this.record === wanted) writeJson(join(dir, 'run.json'), wanted);
      else refuseOtherSettings(dir, this.record, wanted);
      mkdirSync(join(dir, 'attempts'), { recursive: true });
      this.spent = new Spent(dir, results);
      const redone = (result: Result) => retryGaps && result.status === 'infrastructure' && !hasReport(result);
      for (const gap of results.filter(redone)) rmSync(attemptPath(dir, gap.case_id, gap.repeat), { force: true });
      const kept = results.filter((result) => !redone(result));
      writeJsonLines(this.resultsPath, kept);
      for (const result of kept) this.tally.add(result);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Stores an attempt, and does not list it. If the run stops before it is saved, the next sitting lists it as it is. */
  keep(attempt: Attempt): void {
    const path = attemptPath(this.dir, attempt.result.case_id, attempt.result.repeat);
    writeFileSync(`${path}.part`, `${JSON.stringify(attempt)}\n`);
    renameSync(`${path}.part`, path);
  }

  save(attempt: Attempt): void {
    const { result } = attempt;
    this.keep(attempt);
    appendFileSync(this.resultsPath, `${JSON.stringify(result)}\n`);
    this.tally.add(result);
  }
}

export function plannedAttempts({ case_ids, protocol }: RunRecord): PlannedAttempt[] {
  return case_ids.flatMap((caseId) => Array.from({ length: protocol.repeats }, (_, repeat) => ({ caseId, repeat })));
}

/** Adds the attempts that were saved, but killed before they reached results.jsonl. */
function withUnlisted(dir: string, record: RunRecord, listed: Result[]): Result[] {
  const tally = new Tally();
  for (const result of listed) tally.add(result);
  const unlisted = plannedAttempts(record).filter((planned) => !tally.has(planned));
  return [...listed, ...unlisted.flatMap(({ caseId, repeat }) => readAttempt(dir, caseId, repeat)?.result ?? [])];
}

function refuseOtherContent(dir: string): void {
  const found = statSync(dir, { throwIfNoEntry: false });
  if (!found || (found.isDirectory() && existsSync(join(dir, 'run.json')))) return;
  // A kill while run.json was first being written leaves its temporary file.
  const ours = (name: string) => isLockFile(name) || /^run\.json\.\d+$/.test(name);
  if (!found.isDirectory() || !readdirSync(dir).every(ours)) {
    throw new InputError(`${dir} holds something that is not a run. Choose a new or empty folder for --out.`);
  }
}
