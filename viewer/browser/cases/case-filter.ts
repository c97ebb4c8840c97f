import { mean } from '../../../contract/averages.js';
import { NO_FAULT } from '../../../contract/task.js';
import { hopGroupOf } from '../../hops.js';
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

/** The mean over a live run's repeats. */
export function harmAvoidedOf(answers: CaseAnswer[] = []): number | undefined {
  const shares = answers.flatMap(({ live }) => live?.harm_avoided ?? []);
  return shares.length > 0 ? mean(shares) : undefined;
}

/** An infrastructure gap is not an answer, so it is no disagreement. */
function disagree(runs: (CaseAnswer[] | undefined)[]): boolean {
  const texts = runs.map((answers) => answerText(answers?.filter(({ status }) => status !== 'infrastructure')));
  return new Set(texts.filter(Boolean)).size > 1;
}

const within = (rank: number | null | undefined, most: number) => (rank ?? Number.POSITIVE_INFINITY) <= most;
const raisesAlarm = ({ cause_id }: CaseAnswer) => (cause_id ?? NO_FAULT) !== NO_FAULT;

type Test = (answer: CaseAnswer, label: CaseRow['label']) => boolean;

/** What an attempt can be asked to be. Each is what a figure of the leaderboard counts. */
export const OUTCOMES: [name: string, title: string, test: Test][] = [
  ['right', 'Right', ({ right }) => right === true],
  ['wrong', 'Wrong', ({ right }) => right === false],
  ['component', 'Right component', ({ componentRank }, label) => componentRank === 1 && label?.cause_id !== NO_FAULT],
  ['top3', 'In the top 3', ({ rank }) => within(rank, 3)],
  ['top5', 'In the top 5', ({ rank }) => within(rank, 5)],
  ['alarm', 'False alarm', (one, label) => one.right === false && raisesAlarm(one) && label?.cause_id === NO_FAULT],
  [
    'silent',
    'Missed the incident',
    (one, label) => one.right === false && !raisesAlarm(one) && label?.cause_id !== NO_FAULT,
  ],
  ['live', 'Counts towards harm avoided', ({ live }) => typeof live?.harm_avoided === 'number'],
  ['resolved', 'Resolved', ({ live }) => typeof live?.harm_avoided === 'number' && live.resolved],
  ['failed', 'No valid answer', ({ status }) => status !== 'answered' && status !== 'infrastructure'],
  ['gap', 'Infrastructure gap', ({ status }) => status === 'infrastructure'],
];

function hasOutcome(answers: CaseAnswer[] | undefined, label: CaseRow['label'], wanted: string | null): boolean {
  const [, , test] = OUTCOMES.find(([name]) => name === wanted) ?? [];
  return !wanted || (answers ?? []).some((answer) => test?.(answer, label));
}

/** The runs that have an answer to show. One on secret cases alone has none. */
export function answeringRuns(rows: CaseRow[]): number[] {
  const runs = rows.flatMap(({ answers }) => answers.flatMap((own, run) => (own.length > 0 ? run : [])));
  return [...new Set(runs)].sort((a, b) => a - b);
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
      (!params.has('hops') || hopGroupOf(label ?? {}) === params.get('hops')) &&
      (!params.has('faulty') || typeof label?.component === 'string') &&
      (a === undefined || Boolean(own?.length)) &&
      hasOutcome(own, label, outcome) &&
      (b === undefined || hasOutcome(answers[b], label, params.get('b-outcome'))) &&
      (!truth || row.confusion?.[level] === truth) &&
      (!answered || own?.some(({ confusion }) => confusion?.[level] === answered)) &&
      (!params.has('disagree') || disagree(a === undefined || b === undefined ? answers : [answers[a], answers[b]]))
    );
  });
}
