import { pathToFileURL } from 'node:url';
import type { ReportSummary } from '../../api/report.js';
import { count } from './figures.js';

export function reportText({ index, runs, cases, withheld_cases, revealed, size_bytes }: ReportSummary): string {
  return [
    `Wrote a report of ${count(runs, 'run')} and ${count(cases, 'case')} (${(size_bytes / 1e6).toFixed(1)} MB).`,
    withheld_cases > 0 &&
      `It has no labels, answers or transcripts for ${count(withheld_cases, 'test case')}. --reveal includes them.`,
    revealed && 'It holds test labels. Share it only with those who may see them.',
    `Open ${pathToFileURL(index)}`,
  ]
    .filter(Boolean)
    .join('\n');
}
