import { dirname } from 'node:path';
import type { Verdict } from '../contract/collected.js';
import { InputError } from '../contract/errors.js';
import { refuseFrozen } from '../contract/integrity.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { REVIEW } from '../contract/options/exchange.js';
import { HiddenTestbed, PublicTestbed } from '../contract/testbed.js';
import { agreementOf } from '../harness/statistics/agreement.js';
import { collectedCases, enterVerdicts, readVerdictSheet } from '../importer/review/enter.js';
import { readVerdicts } from '../importer/review/records.js';
import { latestVerdicts } from '../importer/review/resolve.js';
import { lockFolder } from '../jobs/folder-lock.js';

export interface ReviewOptions extends OptionsOf<typeof REVIEW> {}

export interface Review {
  /** How many of the given verdicts were new. */
  entered: number;
  cases: {
    case_id: string;
    name: string;
    status: 'unreviewed' | 'agreed' | 'ruled' | 'unresolved';
    cause_id: string;
    accepted: string[];
    source_cause_id: string;
    established: { by: string; how: string };
    /** All of them, in order, overruled ones too. */
    verdicts: Verdict[];
  }[];
  /** For each two reviewers, over the cases that both judged. κ is null where chance alone would agree. */
  agreement: { reviewers: [string, string]; cases: number; agreement: number | null; kappa: number | null }[];
}

function agreementIn(cases: Review['cases']): Review['agreement'] {
  const votes = cases.map(
    ({ verdicts }) => new Map(latestVerdicts(verdicts).map(({ reviewer, cause_id }) => [reviewer, cause_id])),
  );
  const names = [...new Set(votes.flatMap((byReviewer) => [...byReviewer.keys()]))].sort();
  return names.flatMap((a, i) =>
    names.slice(i + 1).flatMap((b) => {
      const pairs = votes
        .filter((vote) => vote.has(a) && vote.has(b))
        .map((vote) => [vote.get(a), vote.get(b)] as const);
      return pairs.length > 0
        ? { reviewers: [a, b] as [string, string], cases: pairs.length, ...agreementOf(pairs) }
        : [];
    }),
  );
}

/** Enters any verdicts that are given, and reports the state of every collected label. */
export async function review(options: ReviewOptions): Promise<Review> {
  const testbed = new PublicTestbed(options.testbed);
  const hidden = new HiddenTestbed(testbed);
  if (!hidden.present) throw new InputError(`${options.testbed}: reviews are kept in hidden/, which is not here.`);
  if (collectedCases(hidden).length === 0) {
    throw new InputError(`${options.testbed}: it has no collected case to review. Add some with "faultbed import".`);
  }
  const given = [...(options.sheet ? readVerdictSheet(options.sheet) : []), ...(options.verdicts ?? [])];
  let entered = 0;
  if (given.length > 0) {
    refuseFrozen(testbed);
    const unlock = lockFolder(dirname(testbed.publicDir));
    try {
      entered = enterVerdicts(testbed, hidden, given);
    } finally {
      unlock();
    }
  }
  const all = readVerdicts(hidden.hiddenDir);
  const cases = collectedCases(hidden).map(({ label, provenance }): Review['cases'][number] => {
    const verdicts = all.filter(({ case_id }) => case_id === label.case_id);
    const settled = verdicts.some(({ ruling }) => ruling) ? 'ruled' : verdicts.length > 0 ? 'agreed' : 'unreviewed';
    return {
      case_id: label.case_id,
      name: provenance.name,
      status: label.unresolved ? 'unresolved' : settled,
      cause_id: label.cause_id,
      accepted: label.accepted ?? [],
      source_cause_id: provenance.cause_id,
      established: provenance.established,
      verdicts,
    };
  });
  return {
    entered,
    cases: cases.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })),
    agreement: agreementIn(cases),
  };
}
