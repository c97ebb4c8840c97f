import { digestOf } from '../../../contract/digest.js';
import type { CaseProfile } from '../profile/profile-case.js';
import { causesLike, crossValidate, type Feature, learnNeighbours } from './neighbour-learner.js';
import { markOf, type Trial } from './significance.js';

const ID_POSITIONS = 24;
const CYCLES = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

function featureSets(cases: readonly CaseProfile[]): [id: string, what: string, features: Feature[]][] {
  const places = new Map(cases.map(({ label }, i) => [label.case_id, i]));
  const place = ({ label }: CaseProfile) => places.get(label.case_id) ?? 0;
  const startMs = ({ task }: CaseProfile) => Date.parse(task.window.start);
  const endMs = ({ task }: CaseProfile) => Date.parse(task.window.end);
  const reportMs = ({ task }: CaseProfile) => Date.parse(task.reported_at);
  const ids: Feature[] = [
    ({ label }) => label.case_id.length,
    ({ label }) => [...label.case_id].reverse().join(''),
    ...Array.from(
      { length: ID_POSITIONS },
      (_, from): Feature =>
        ({ label }) =>
          label.case_id.slice(from),
    ),
  ];
  const order: Feature[] = [
    place,
    ({ fileTimeMs }) => fileTimeMs,
    ...CYCLES.map(
      (n): Feature =>
        (it) =>
          place(it) % n,
    ),
  ];
  const times: Feature[] = [
    startMs,
    (it) => endMs(it) - startMs(it),
    (it) => reportMs(it) - startMs(it),
    (it) => endMs(it) - reportMs(it),
    ...[1000, 60_000, 3_600_000, 86_400_000].flatMap((periodMs): Feature[] => [
      (it) => startMs(it) % periodMs,
      (it) => reportMs(it) % periodMs,
    ]),
  ];
  const lists = new Map(cases.map((profile) => [profile, digestOf(profile.task.allowed_causes)]));
  const list: Feature[] = [(it) => lists.get(it) ?? '', ({ task }) => task.allowed_causes.length];
  return [
    ['case-ids', 'case ids', ids],
    ['order', 'order and file times', order],
    ['window-times', 'window times', times],
    ['allowed-list', 'the allowed list', list],
  ];
}

/** Learners on things that are not evidence. A leak of the category barely moves exact match, so each tries both. */
export function notEvidenceTrials(cases: readonly CaseProfile[]): Trial[] {
  const severalCategories = new Set(cases.map(({ label }) => label.category)).size > 1;
  return featureSets(cases).flatMap(([id, what, features]): Trial[] => {
    const trial = { id, title: `A learner on ${what}`, reads_evidence: false, cases, crossValidated: true };
    const causeMarks = crossValidate(cases, (training) => {
      const fault = learnNeighbours(training, features, (label) => label.fault);
      const component = learnNeighbours(training, features, (label) => label.component);
      return (it) => markOf(causesLike(it, ['fault', fault(it)], ['component', component(it)]), it.label);
    });
    if (!severalCategories) return [{ ...trial, marks: causeMarks }];
    const categoryMarks = crossValidate(cases, (training) => {
      const category = learnNeighbours(training, features, (label) => label.category);
      return (it) => Number(category(it) === it.label.category);
    });
    return [
      { ...trial, marks: causeMarks },
      { ...trial, title: `${trial.title}, naming only the category`, measure: 'category', marks: categoryMarks },
    ];
  });
}
