import { join } from 'node:path';
import { attemptPath, readAttempt } from '../../contract/attempt.js';
import { InputError } from '../../contract/errors.js';
import { groupBy } from '../../contract/group-by.js';
import { writeJson, writeJsonLines } from '../../contract/json-files.js';
import type { Mapper, Outcome } from '../../contract/mapping.js';
import type { Supervision } from '../../contract/progress.js';
import { correctionsIn, hasReport, readRun } from '../../contract/run.js';
import type { PublicTestbed } from '../../contract/testbed.js';
import { lockFolder } from '../../jobs/folder-lock.js';
import { inParallel } from '../judge/in-parallel.js';
import { readCorrections } from './corrections.js';
import { tryMapper } from './map-report.js';
import { menuOf } from './menu.js';
import { mapAttempt, withMapping } from './verdict.js';

export interface Remapping extends Supervision {
  /** Another mapper than the run's, which then maps every report again. */
  mapper?: Mapper | undefined;
  again?: boolean | undefined;
  corrections?: string | undefined;
  workers?: number | undefined;
}

export interface MappingSummary {
  model: string;
  outcomes: Partial<Record<Outcome | 'unmapped', number>>;
  corrected: number;
}

/** Maps the reports of a prose run that have no mapping, or all of them. Corrections stay, and no agent is run. */
export async function remap(dir: string, testbed: PublicTestbed, options: Remapping): Promise<MappingSummary> {
  const unlock = lockFolder(dir);
  try {
    const { record, results } = readRun(dir);
    if (!record.mapper) throw new InputError(`${dir} is not a prose run, so it has no reports to map.`);
    const mapper = options.mapper ?? record.mapper;
    const corrections = options.corrections ? readCorrections(options.corrections, results, testbed) : undefined;
    const again = options.again || JSON.stringify(mapper) !== JSON.stringify(record.mapper);
    if (again) await tryMapper(mapper, options.signal);
    const save = () => writeJsonLines(join(dir, 'results.jsonl'), results);

    // Each becomes a gap first, so that a run which is cut short never holds the work of two mappers.
    for (const [i, result] of results.entries()) {
      const { mapping, ...rest } = result;
      const correction = corrections?.get(result);
      if (correction) results[i] = withMapping(rest, correction);
      else if (again && mapping && !mapping.corrected)
        results[i] = { ...rest, status: 'infrastructure', cause_id: null, error: 'The report is not mapped yet.' };
      const attempt = results[i] !== result && readAttempt(dir, result.case_id, result.repeat);
      if (attempt) writeJson(attemptPath(dir, result.case_id, result.repeat), { ...attempt, result: results[i] });
    }
    save();
    writeJson(join(dir, 'run.json'), { ...record, mapper });

    const due = [...results.entries()].filter(([, result]) => hasReport(result) && !result.mapping);
    await inParallel(due, 'mapping reports', options, async ([i, result]) => {
      const { case_id, repeat } = result;
      const stored = readAttempt(dir, case_id, repeat);
      if (!stored) throw new InputError(`${attemptPath(dir, case_id, repeat)} is missing.`);
      const attempt = await mapAttempt(
        { ...stored, result },
        menuOf(testbed.evidence(case_id)),
        mapper,
        options.signal,
      );
      writeJson(attemptPath(dir, case_id, repeat), attempt);
      results[i] = attempt.result;
      save();
    });
    const alike = groupBy(results.filter(hasReport), ({ mapping }) => mapping?.outcome ?? 'unmapped');
    return {
      model: mapper.model,
      outcomes: Object.fromEntries(Array.from(alike, ([outcome, own]) => [outcome, own.length])),
      corrected: correctionsIn({ results }),
    };
  } finally {
    unlock();
  }
}
