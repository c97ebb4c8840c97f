import { join } from 'node:path';
import { AUDIT_FILE } from '../../../contract/audit.js';
import { CARD_FILE, CARD_PAGE } from '../../../contract/card.js';
import { groupBy } from '../../../contract/group-by.js';
import { listFiles } from '../../../contract/integrity.js';
import { readText } from '../../../contract/json-files.js';
import { isOpen } from '../../../contract/label.js';
import { isRelease, MANIFEST_FILE } from '../../../contract/manifest.js';
import { commonest } from '../../statistics/summaries.js';
import { type Example, found, type Outcome, outcome } from '../findings.js';
import { holdsSeed, type Leak } from '../profile/leaks.js';
import type { CaseProfile } from '../profile/profile-case.js';
import { examplesOf, type Subject } from '../subject.js';

const CONTRACT_FILES = ['benchmark.json', 'fields.json', 'index.jsonl', 'validation-labels.jsonl'];
const RELEASE_FILES = [MANIFEST_FILE, CARD_FILE, CARD_PAGE, AUDIT_FILE];
const MIN_ONSETS = 5;

/** The files in the cases' own folders are left to the check of an agent's folder. */
function strayFiles({ testbed }: Subject, files: string[]): Example[] {
  const permitted = [...CONTRACT_FILES, ...(isRelease(testbed.publicDir) ? RELEASE_FILES : [])];
  const caseDirs = new Set(testbed.index.map(({ case_id }) => `cases/${case_id}`));
  return files
    .filter((path) => !permitted.includes(path) && !caseDirs.has(path.split('/', 2).join('/')))
    .map((path) => ({ detail: `public/${path}` }));
}

function unevenFraming(cases: readonly CaseProfile[], prompt: string): Example[] {
  const columns = commonest(cases.map(({ metricColumns }) => metricColumns));
  return [...groupBy(cases, ({ system }) => system).values()].flatMap((ofSystem) => {
    const usual = commonest(ofSystem.map(({ framingSha256 }) => framingSha256));
    return examplesOf(ofSystem, ({ framingSha256, metricColumns, task, label }) => {
      if (task.prompt !== prompt) return "its prompt is not the contract's";
      if (metricColumns !== columns) return 'it has other metric columns than the rest';
      return framingSha256 !== usual && `its allowed causes or wording differ from the rest of ${label.system}`;
    });
  });
}

function fixedOnsets(cases: readonly CaseProfile[]): Example[] {
  const faulty = cases.filter(({ onset }) => onset);
  const anchors = {
    reported_at: faulty.map(({ task }) => task.reported_at),
    'window.start': faulty.map(({ task }) => task.window.start),
  };
  return Object.entries(anchors).flatMap(([name, times]) => {
    const offsets = new Set(faulty.map(({ onset }, i) => Date.parse(onset ?? '') - Date.parse(times[i] ?? '')));
    return faulty.length >= MIN_ONSETS && offsets.size === 1
      ? [{ detail: `it is always the same time from ${name}` }]
      : [];
  });
}

export function checkLeaks(subject: Subject): Outcome {
  const { testbed, cases, seeds } = subject;
  const files = listFiles(testbed.publicDir);
  const text = (name: string) => (files.includes(name) ? readText(join(testbed.publicDir, name)) : '');
  const leaked = (among: readonly CaseProfile[], ...kinds: Leak['kind'][]) =>
    examplesOf(among, ({ leaks }) => leaks.find(({ kind }) => kinds.includes(kind))?.detail);
  const simulated = cases.filter(({ label }) => label.origin === 'simulated');
  const collected = cases.filter(({ label }) => label.origin === 'collected');
  const openLabels = text('validation-labels.jsonl');
  const labelFile = examplesOf(
    cases,
    ({ label }) =>
      !isOpen(label.partition) && openLabels.includes(`"${label.case_id}"`) && 'it is in validation-labels.jsonl',
  );
  const seedFiles = CONTRACT_FILES.filter((name) => holdsSeed(text(name), seeds)).map((name) => ({
    detail: `${name} holds it`,
  }));
  return outcome(
    `Searched ${files.length} public files.${seeds.length === 0 ? ' There is no seed to search for.' : ''}`,
    found('block', 'public/ holds files that are no part of a testbed.', strayFiles(subject, files)),
    found('block', 'Labels are in public/.', [...labelFile, ...leaked(cases, 'label')]),
    found('block', 'The seed is in public/.', [...seedFiles, ...leaked(cases, 'seed')]),
    found('block', 'Onsets are in public/.', [...leaked(cases, 'onset'), ...fixedOnsets(cases)]),
    found('block', "Fault ids or the injector's words are in the evidence.", leaked(simulated, 'fault', 'injector')),
    found(
      'block',
      'Cases of one system are framed differently.',
      unevenFraming(simulated, testbed.benchmark.prompt.task),
    ),
    // A real system may well log "exception" or "dependency injection", so a person has to read these.
    found(
      'warn',
      "Collected evidence holds a fault's id or an injector's word.",
      leaked(collected, 'fault', 'injector'),
    ),
  );
}
