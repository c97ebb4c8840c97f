import { isOpen } from '../../../contract/label.js';
import { notApplicable, outcome } from '../findings.js';
import { fitLearner } from '../learner/learner.js';
import { validationCases } from '../pilot.js';
import type { CaseProfile } from '../profile/profile-case.js';
import { againstFloor, leadText, markOf } from '../shortcuts/significance.js';
import type { Subject } from '../subject.js';
import { findingsOf, MIN_FAMILIES, type Probed } from './shortcuts.js';

/** Freshly generated cases, or the reason why there are none. */
export type FreshCases = () => Promise<CaseProfile[] | string>;

const usable = (cases: readonly CaseProfile[]) =>
  cases.filter(({ label, symptoms }) => label.origin === 'simulated' && !label.unresolved && symptoms.size > 0);

interface Exam {
  id: string;
  title: string;
  lessons: CaseProfile[];
  cases: CaseProfile[];
  /** What sort of cases those are. */
  kind: string;
}

function examine({ id, title, lessons, cases, kind }: Exam, { testbed }: Subject): Probed {
  const answer = fitLearner(lessons);
  const marks = cases.map((profile) => markOf([answer(profile)], profile.label));
  const shortcut = againstFloor({ id, title, reads_evidence: true, cases, marks }, testbed.benchmark.categories);
  const summary = `${title} scored ${leadText(shortcut)}, on ${cases.length} ${kind} cases.`;
  return { ...outcome(summary, findingsOf(shortcut, 'simulated')), shortcuts: [shortcut] };
}

/** What someone gains who has never seen the testbed, but trains on cases from the open generator. */
export async function checkOpenGenerator(subject: Subject, freshCases: FreshCases): Promise<Probed> {
  const cases = usable(validationCases(subject));
  if (cases.length === 0) return notApplicable('There are no simulated validation cases.');
  const fresh = await freshCases();
  if (typeof fresh === 'string') return notApplicable(fresh);
  const lessons = usable(fresh);
  const title = `A learner trained on ${lessons.length} freshly generated cases`;
  return examine({ id: 'open-generator', title, lessons, cases, kind: 'validation' }, subject);
}

/** What someone gains who has only the public half, and trains on the labels in it. */
export function checkOpenLabels(subject: Subject): Probed {
  const all = usable(subject.cases);
  const lessons = all.filter(({ label }) => isOpen(label.partition));
  const cases = all.filter(({ label }) => !isOpen(label.partition));
  if ([lessons, cases].some((some) => new Set(some.map(({ label }) => label.family)).size < MIN_FAMILIES))
    return notApplicable(`It needs ${MIN_FAMILIES} simulated families with public labels, and as many without.`);
  const title = `A learner trained on ${lessons.length} cases with public labels`;
  return examine({ id: 'open-labels', title, lessons, cases, kind: 'secret' }, subject);
}
