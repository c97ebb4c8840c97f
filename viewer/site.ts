import { storedFilesIn } from '../contract/evidence.js';
import { groupBy } from '../contract/group-by.js';
import { readBytes } from '../contract/json-files.js';
import { type IndexRow, isOpen, type Label } from '../contract/label.js';
import { readManifest } from '../contract/manifest.js';
import { packagePath } from '../contract/package.js';
import type { PublicTestbed } from '../contract/testbed.js';
import { toldCase } from '../harness/scoring/failures/told-case.js';
import { boardsOf, type Ranker } from './boards.js';
import { caseEvidence, casePostmortems, caseTruth, shownAttempt, zipped } from './case-data.js';
import type { Disclosure } from './disclosure.js';
import { caseRows, listedFailures, resultsByCase, runSummaries, type SiteRun } from './run-data.js';
import type { Overview, SiteData } from './site-data.js';
import { testbedFacts } from './testbed-facts.js';

/** The page comes last, so that a report that has one is whole. */
export const PAGE_FILES = ['app.js', 'app.css', 'licences.txt', 'index.html'];

export interface SiteSource {
  testbed: PublicTestbed;
  /** Every label at hand, secret or not. */
  labels: Label[];
  /** The cases to list. */
  index: IndexRow[];
  runs: SiteRun[];
  disclosure: Disclosure;
  rank: Ranker;
  revision?: string | undefined;
}

export interface Site {
  overview: Overview;
  /** Every file that there is, by path, each made when asked for. A report writes these, and a server has no others. */
  files: Map<string, () => string | Uint8Array>;
}

/** A script that hands a value to the element that loaded it. The value is a quoted string, so it is never code. */
export function dataScript(value: unknown, event: 'data' | 'problem' = 'data'): string {
  const detail = `JSON.parse(${JSON.stringify(JSON.stringify(value))})`;
  return `document.currentScript.dispatchEvent(new CustomEvent("${event}",{detail:${detail}}));\n`;
}

function overviewOf({ testbed, index, runs, disclosure, rank, revision }: SiteSource): Overview {
  const partitions = [...groupBy(testbed.index, ({ partition }) => partition)].sort(([a], [b]) => (a < b ? 1 : -1));
  return {
    name: testbed.benchmark.name,
    version: readManifest(testbed)?.versions.testbed,
    fingerprint: testbed.fingerprint,
    partitions: Object.fromEntries(partitions.map(([partition, cases]) => [partition, cases.length])),
    revealed: disclosure.reveal && testbed.index.some(({ partition }) => !isOpen(partition)),
    withheld: index.filter((row) => !disclosure.opens(row)).length,
    revision,
    runs: runSummaries(runs, disclosure),
    boards: boardsOf(
      runs.map(({ marked }) => marked),
      rank,
      disclosure,
    ),
  };
}

export function siteOf(source: SiteSource): Site {
  const { testbed, runs, disclosure, revision } = source;
  const index = source.index.toSorted((a, b) => Number(isOpen(b.partition)) - Number(isOpen(a.partition)));
  const labels = new Map(source.labels.map((label) => [label.case_id, label]));
  const results = runs.map(resultsByCase);
  const overview = overviewOf(source);
  const files: Site['files'] = new Map();
  const offer = <K extends keyof SiteData>(kind: K, caseId: string | null, make: () => SiteData[K]) =>
    files.set(`data/${kind}${caseId ? `/${caseId}` : ''}.js`, () => dataScript(make()));

  offer('overview', null, () => overview);
  offer('cases', null, () => caseRows(index, labels, runs, disclosure));
  offer('testbed', null, () => testbedFacts(testbed, source.labels, disclosure));
  offer('failures', null, () => listedFailures(runs, disclosure));
  if (revision !== undefined) offer('revision', null, () => revision);
  for (const row of index) {
    const id = row.case_id;
    offer('evidence', id, () => caseEvidence(testbed, id));
    offer('logs', id, () => zipped(testbed, id, 'logs.jsonl'));
    offer('traces', id, () => zipped(testbed, id, 'traces.jsonl'));
    if (storedFilesIn(testbed.caseDir(id)).includes('objects.jsonl'))
      offer('objects', id, () => zipped(testbed, id, 'objects.jsonl'));
    if (!disclosure.opens(row)) continue;
    const label = labels.get(id);
    if (label) offer('truth', id, () => caseTruth(testbed, label));
    if (label && runs.length > 0 && toldCase(testbed, label))
      offer('postmortems', id, () => casePostmortems(testbed, runs, id));
    offer('attempts', id, () =>
      runs.map(({ run }, i) => (results[i]?.get(id) ?? []).map((result) => shownAttempt(run.dir, result))),
    );
  }
  for (const name of PAGE_FILES) files.set(name, () => readBytes(packagePath('dist', 'viewer', 'page', name)));
  return { overview, files };
}
