import { join, resolve } from 'node:path';
import { InputError } from '../contract/errors.js';
import { isOpen } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { REPORT } from '../contract/options/viewing.js';
import type { Supervision } from '../contract/progress.js';
import { readRun } from '../contract/run.js';
import { refuseInside } from '../release/new-folder.js';
import { refuseOccupied, writeSite } from '../viewer/report-folder.js';
import { siteOf } from '../viewer/site.js';
import { recordedTestbed } from './marked-runs.js';
import { openSiteSource } from './site-source.js';

export interface ReportOptions extends OptionsOf<typeof REPORT>, Supervision {}

export interface ReportSummary {
  format_version: 1;
  /** The page to open. */
  index: string;
  runs: number;
  cases: number;
  /** The cases whose labels and answers were left out. */
  withheld_cases: number;
  /** Whether the report holds test labels. */
  revealed: boolean;
  size_bytes: number;
}

/** Writes a static site of the runs and their testbed, which opens from disk with no network. */
export async function report(options: ReportOptions): Promise<ReportSummary> {
  const out = resolve(options.out);
  refuseOccupied(out);
  const runs = options.runs.map(readRun);
  if (!runs[0]) throw new InputError('A report needs at least one run. "faultbed view" shows a testbed alone.');
  const source = await openSiteSource(options.testbed ?? recordedTestbed(runs[0]), runs, options);
  refuseInside(out, source.testbed);
  // By partition, not by case, since the choice of cases in a partial run can be a mark on them.
  const tried = new Set(runs.map(({ record }) => record.partition));
  const index = source.index.filter(({ partition }) => isOpen(partition) || tried.has(partition) || tried.has('all'));
  const site = siteOf({ ...source, index });
  const size_bytes = await writeSite(site, out, options);
  const { withheld, revealed } = site.overview;
  return {
    format_version: 1,
    index: join(out, 'index.html'),
    runs: runs.length,
    cases: index.length,
    withheld_cases: withheld,
    revealed,
    size_bytes,
  };
}
