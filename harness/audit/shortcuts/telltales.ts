import { groupBy } from '../../../contract/group-by.js';
import { logPattern } from '../../../contract/log-pattern.js';
import { NO_FAULT } from '../../../contract/task.js';
import { commonest } from '../../statistics/summaries.js';
import type { CaseProfile } from '../profile/profile-case.js';
import { causesLike, crossValidate, type Feature, learnNeighbours } from './neighbour-learner.js';
import { markOf, type Trial } from './significance.js';

const MIN_PRECISION = 0.9;

/** Blames whatever changed last before the report, for the fault that such changes have gone with. */
export function latestChangeTrial(cases: readonly CaseProfile[]): Trial {
  const features: Feature[] = [
    ({ latestChange }) => latestChange?.kind ?? '',
    ({ latestChange }) => logPattern(latestChange?.summary ?? '').replaceAll(latestChange?.component ?? '', ''),
  ];
  const marks = crossValidate(cases, (training) => {
    const guilty = training.filter(({ label, latestChange }) => label.component === latestChange?.component);
    const fault = learnNeighbours(guilty, features, (label) => label.fault);
    return (it) => {
      const blamed = it.latestChange?.component;
      return markOf(blamed ? causesLike(it, ['component', blamed], ['fault', fault(it)]) : [NO_FAULT], it.label);
    };
  });
  return {
    id: 'latest-change',
    title: 'Blaming the latest change',
    reads_evidence: true,
    cases,
    marks,
    crossValidated: true,
  };
}

export interface Telltale {
  phrase: string;
  fault: string;
  /** Whether the cause is the component that writes the line, or the one that the line is about. */
  blames: 'writer' | 'peer';
  families: number;
  /** The share of the fault's cases that hold the phrase. */
  recall: number;
}

/** The log phrases that nearly always mean one fault, the best attested first. */
export function findTelltales(cases: readonly CaseProfile[]): Telltale[] {
  const byFault = groupBy(cases, ({ label }) => label.fault);
  const sightings = cases.flatMap(({ label, phrases }) => phrases.map((phrase) => ({ label, ...phrase })));
  return [...groupBy(sightings, ({ text }) => text)]
    .flatMap(([phrase, seen]): Telltale[] => {
      const fault = commonest(seen.map(({ label }) => label.fault));
      const right = seen.filter(({ label }) => label.fault === fault);
      const families = new Set(right.map(({ label }) => label.family)).size;
      if (!fault || byFault.size < 2 || families < 2 || right.length < MIN_PRECISION * seen.length) return [];
      const hits = (role: Telltale['blames']) => right.filter((it) => it[role] === it.label.component).length;
      const blames = hits('peer') > hits('writer') ? 'peer' : 'writer';
      return [{ phrase, fault, blames, families, recall: right.length / (byFault.get(fault)?.length ?? 1) }];
    })
    .sort((a, b) => b.families - a.families);
}

export function logPhraseTrial(cases: readonly CaseProfile[]): Trial {
  const marks = crossValidate(cases, (training) => {
    const telltales = findTelltales(training);
    return (it) => {
      const phrases = new Map(it.phrases.map((phrase) => [phrase.text, phrase]));
      const rule = telltales.find(({ phrase }) => phrases.has(phrase));
      if (!rule) return markOf([NO_FAULT], it.label);
      return markOf(
        causesLike(it, ['fault', rule.fault], ['component', phrases.get(rule.phrase)?.[rule.blames]]),
        it.label,
      );
    };
  });
  return { id: 'log-phrase', title: 'One log phrase', reads_evidence: true, cases, marks, crossValidated: true };
}
