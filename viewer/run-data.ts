import { groupBy } from '../contract/group-by.js';
import type { IndexRow, Label } from '../contract/label.js';
import { correctionsIn, type Result, type StoredRun } from '../contract/run.js';
import { confusionOf } from '../harness/scoring/confusion.js';
import { failuresIn } from '../harness/scoring/failures/postmortem.js';
import type { MarkedCase, MarkedRun } from '../harness/scoring/marks.js';
import { isLocked } from '../jobs/folder-lock.js';
import { publishableOrigins } from './boards.js';
import { type Disclosure, MIN_SECRET_CASES } from './disclosure.js';
import { runNames } from './names.js';
import type { CaseAnswer, CaseRow, ListedFailure, RunSummary } from './site-data.js';

export interface SiteRun {
  run: StoredRun;
  /** Absent where the labels are not at hand. */
  marked: MarkedRun | undefined;
}

export function resultsByCase({ run }: SiteRun): Map<string, Result[]> {
  return groupBy(
    run.results.toSorted((a, b) => a.repeat - b.repeat),
    ({ case_id }) => case_id,
  );
}

function whyUnscored({ marked }: SiteRun, disclosure: Disclosure): string | undefined {
  if (!marked) return 'This copy of the testbed does not have its labels.';
  if (publishableOrigins(marked, disclosure).length > 0) return undefined;
  if (marked.cases.every(({ attempts }) => attempts.length === 0)) return 'It has no attempt that can be scored yet.';
  return `A score on fewer than ${MIN_SECRET_CASES} secret cases could give their labels away. --reveal shows it.`;
}

/** It leaves out which cases a run has: those of a rerun of failures would be marks. */
export function runSummaries(runs: SiteRun[], disclosure: Disclosure): RunSummary[] {
  const names = runNames(runs.map(({ run }) => run));
  return runs.map((one, i) => {
    const { record, results, dir } = one.run;
    const { name, model, scaffold, uses_catalog } = record.agent;
    const planned = record.case_ids.length * record.protocol.repeats;
    return {
      name: names[i] ?? name,
      model,
      scaffold,
      uses_catalog,
      partition: record.partition,
      partial: record.partial,
      unisolated: record.isolation === 'none',
      ...(record.mapper && { corrected: correctionsIn(one.run) }),
      done: results.length,
      planned,
      stopped: results.length < planned && !isLocked(dir),
      unscored: whyUnscored(one, disclosure),
    };
  });
}

function marksOf(marked: MarkedCase | undefined, repeat: number) {
  const attempt = marked?.attempts.find(({ result }) => result.repeat === repeat);
  if (!marked || !attempt) return undefined;
  const [category, fault] = [confusionOf(marked, attempt, 'category'), confusionOf(marked, attempt, 'fault')];
  const { right, rank, componentRank } = attempt;
  return {
    truth: { category: category.truth, fault: fault.truth },
    answer: { right, rank, componentRank, confusion: { category: category.answered, fault: fault.answered } },
  };
}

export function caseRows(
  index: IndexRow[],
  labels: Map<string, Label>,
  runs: SiteRun[],
  disclosure: Disclosure,
): CaseRow[] {
  const lookups = runs.map((run) => ({
    results: resultsByCase(run),
    marks: new Map(run.marked?.cases.map((marked) => [marked.label.case_id, marked])),
  }));
  return index.map(({ case_id: id, partition }) => {
    const row: CaseRow = { id, partition, open: disclosure.opens({ partition }), answers: [] };
    if (!row.open) return row;
    const label = labels.get(id);
    if (label) {
      const { cause_id, component, category, fault, difficulty, system, origin, unresolved, hops } = label;
      row.label = { cause_id, component, category, fault, difficulty, system, origin, unresolved, hops };
    }
    row.answers = lookups.map(({ results, marks }) =>
      (results.get(id) ?? []).map(({ repeat, status, cause_id, live }): CaseAnswer => {
        const marked = marksOf(marks.get(id), repeat);
        row.confusion ??= marked?.truth;
        return {
          repeat,
          status,
          cause_id,
          ...marked?.answer,
          ...(live && { live: { harm_avoided: live.harm_avoided, resolved: live.resolved } }),
        };
      }),
    );
    return row;
  });
}

export function listedFailures(runs: SiteRun[], disclosure: Disclosure): ListedFailure[] {
  return runs.flatMap(
    ({ marked }, run) =>
      marked?.cases
        .flatMap((one) => (disclosure.opens(one.label) ? failuresIn(marked, one) : []))
        .map(({ case_id, blamed, links }) => ({ case_id, run, blamed, sight: links[0]?.sight })) ?? [],
  );
}
