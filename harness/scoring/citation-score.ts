import { setImmediate } from 'node:timers/promises';
import { mean, sum } from '../../contract/averages.js';
import { digestOf } from '../../contract/digest.js';
import type { Supervision } from '../../contract/progress.js';
import { HiddenTestbed, type PublicTestbed } from '../../contract/testbed.js';
import type { Estimate } from '../statistics/interval.js';
import { type CitationCheck, checkCitation } from './citations.js';
import type { MarkedAttempt, MarkedCase } from './marks.js';
import { perAttempt, shareOf } from './measure.js';

/** Each citation costs a pass over a file, so only an answer's first ones are checked. */
const MAX_CITATIONS = 50;

export interface CitationScore {
  /** The attempts that cite something. */
  attempts: number;
  citations: number;
  /** The share of an answer's citations that point at something in the evidence. */
  exist: Estimate;
  /** The share that point at something the fault changed, over the cases that have a control. */
  changed_by_fault: Estimate;
}

/** An answer's citations, each once. */
export function citationsOf({ result }: MarkedAttempt) {
  const given = result.status === 'answered' ? (result.citations ?? []) : [];
  return [...new Map(given.map((citation) => [digestOf(citation), citation])).values()].slice(0, MAX_CITATIONS);
}

/** Null if no answer cites anything. */
export async function scoreCitations(
  cases: readonly MarkedCase[],
  testbed: PublicTestbed,
  watch: Supervision,
): Promise<CitationScore | null> {
  const citing = cases.filter(({ attempts }) => attempts.some((attempt) => citationsOf(attempt).length > 0));
  if (citing.length === 0) return null;
  const checks = new Map<MarkedAttempt, CitationCheck[]>();
  for (const [done, { label, attempts }] of citing.entries()) {
    const [evidence, record] = [testbed.evidence(label.case_id), new HiddenTestbed(testbed).record(label.case_id)];
    for (const attempt of attempts)
      checks.set(
        attempt,
        citationsOf(attempt).map((citation) => checkCitation(citation, evidence, record)),
      );
    watch.onProgress?.({ done: done + 1, total: citing.length, what: 'checking citations' });
    await setImmediate();
    watch.signal?.throwIfAborted();
  }
  const share = (field: keyof CitationCheck) => {
    const measure = perAttempt((attempt) => {
      const known = (checks.get(attempt) ?? []).flatMap((check) => check[field] ?? []);
      return known.length > 0 ? mean(known.map(Number)) : null;
    });
    return shareOf(citing, measure, testbed.benchmark);
  };
  const counts = [...checks.values()].map(({ length }) => length);
  return {
    attempts: counts.filter(Boolean).length,
    citations: sum(counts),
    exist: share('exists'),
    changed_by_fault: share('changed'),
  };
}
