import type { CaseRow, RunSummary } from '../../site-data.js';
import type { Column } from '../download.js';
import { numberParam } from '../route.js';
import { answeringRuns, answerText, harmAvoidedOf, outcomeOf } from './case-filter.js';

/** What the list shows beside each case. The table and its CSV both follow this. */
export interface CaseColumns {
  causes: boolean;
  /** The fields of the label. */
  fields: ('system' | 'difficulty' | 'category' | 'cause_id')[];
  /** The runs that have a column each. */
  runs: number[];
  /** Whether the reader chose those runs. */
  chosen: boolean;
  /** Whether a count of the agents that were right stands in for them. */
  tallied: boolean;
  /** Those of the runs whose harm avoided is shown. It tells of the cause. */
  live: number[];
}

export function columnsOf(rows: CaseRow[], params: URLSearchParams): CaseColumns {
  const causes = params.has('causes');
  const chosen = [...new Set([numberParam(params, 'a'), numberParam(params, 'b')])].filter((run) => run !== undefined);
  const answering = answeringRuns(rows);
  // Which agents were right can tell the cause, as when the one that always says "none" is. So a blind list counts them.
  const runs = chosen.length > 0 || !causes ? chosen : answering;
  return {
    causes,
    fields: causes ? ['difficulty', 'category', 'cause_id'] : ['system', 'difficulty'],
    runs,
    chosen: chosen.length > 0,
    live: runs.filter((run) => causes && rows.some(({ answers }) => harmAvoidedOf(answers[run]) !== undefined)),
    tallied: runs.length === 0 && answering.length > 0,
  };
}

/** How many of the agents that tried a case were right. */
export function tallyOf({ answers }: CaseRow): { share: number; text: string } | undefined {
  const outcomes = answers.flatMap((own) => outcomeOf(own) ?? []);
  const right = outcomes.filter((outcome) => outcome === 'right').length;
  return outcomes.length > 0 ? { share: right / outcomes.length, text: `${right} of ${outcomes.length}` } : undefined;
}

export function csvColumns({ causes, fields, runs, tallied, live }: CaseColumns, summaries: RunSummary[]) {
  const named: Column<CaseRow>[] = [
    ['case_id', ({ id }) => id],
    ['partition', ({ partition }) => partition],
  ];
  for (const field of fields) named.push([field, ({ label }) => label?.[field]]);
  if (tallied) named.push(['agents that were right', (row) => tallyOf(row)?.text]);
  for (const run of runs) {
    const name = summaries[run]?.name ?? '';
    if (causes) named.push([name, ({ answers }) => answerText(answers[run])]);
    named.push([`${name} outcome`, ({ answers }) => outcomeOf(answers[run])]);
    if (live.includes(run)) named.push([`${name} harm avoided`, ({ answers }) => harmAvoidedOf(answers[run])]);
  }
  return named;
}
