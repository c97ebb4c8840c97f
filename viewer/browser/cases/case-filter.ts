import type { CaseAnswer, CaseRow } from '../../site-data.js';
import type { Outcome } from '../parts/mark.js';
import { numberParam } from '../route.js';

export const LABEL_FILTERS = ['category', 'difficulty', 'fault', 'system', 'origin'] as const;

/** How a run did on a case over its repeats. Nothing where it has no attempt, or there is no label to go by. */
export function outcomeOf(answers: CaseAnswer[] = []): Outcome | undefined {
  const marks = answers.flatMap(({ right }) => right ?? []);
  if (marks.length === 0) return answers.some(({ status }) => status === 'infrastructure') ? 'gap' : undefined;
  return marks.every(Boolean) ? 'right' : marks.some(Boolean) ? 'mixed' : 'wrong';
}

export function answerText(answers: CaseAnswer[] = []): string {
  return [...new Set(answers.map(({ cause_id, status }) => cause_id ?? `(${status})`))].sort().join(', ');
}

/** An infrastructure gap is not an answer, so it is no disagreement. */
function disagree(runs: (CaseAnswer[] | undefined)[]): boolean {
  const texts = runs.map((answers) => answerText(answers?.filter(({ status }) => status !== 'infrastructure')));
  return new Set(texts.filter(Boolean)).size > 1;
}

function hasOutcome(answers: CaseAnswer[] = [], wanted: string): boolean {
  if (wanted === 'right' || wanted === 'wrong') return answers.some(({ right }) => right === (wanted === 'right'));
  if (wanted === 'gap') return answers.some(({ status }) => status === 'infrastructure');
  if (wanted === 'silent')
    return answers.some(({ cause_id, right }) => right === false && (cause_id ?? 'none') === 'none');
  return answers.some(({ status }) => status !== 'answered' && status !== 'infrastructure');
}

/** The cases that a link asks for. `a` and `b` are runs, by their place in the overview. */
export function filterCases(rows: CaseRow[], params: URLSearchParams): CaseRow[] {
  const [a, b] = [numberParam(params, 'a'), numberParam(params, 'b')];
  const [partition, outcome, answered] = [params.get('partition'), params.get('outcome'), params.get('answered')];
  const truth = params.get('truth');
  const level = params.get('level') === 'fault' ? 'fault' : 'category';
  const sought = params.get('q')?.trim().toLowerCase();
  const wanted = LABEL_FILTERS.filter((field) => params.has(field));
  return rows.filter(({ id, label, answers, ...row }) => {
    const own = a === undefined ? answers.flat() : answers[a];
    return (
      (!partition || row.partition === partition) &&
      (!sought || `${id} ${params.has('causes') ? label?.cause_id : ''}`.toLowerCase().includes(sought)) &&
      wanted.every((field) => label?.[field] === params.get(field)) &&
      (!params.has('faulty') || typeof label?.component === 'string') &&
      (a === undefined || Boolean(own?.length)) &&
      (!outcome || hasOutcome(own, outcome)) &&
      (!truth || row.confusion?.[level] === truth) &&
      (!answered || own?.some(({ confusion }) => confusion?.[level] === answered)) &&
      (!params.has('disagree') || disagree(a === undefined || b === undefined ? answers : [answers[a], answers[b]]))
    );
  });
}
