import { createReadStream, createWriteStream, existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Benchmark, newBenchmark } from '../contract/benchmark.js';
import { PROVENANCE_FILE, type Provenance, UNREAD_FILE } from '../contract/collected.js';
import { metricNotesOf } from '../contract/fields.js';
import { FORMAT_VERSION } from '../contract/format.js';
import { formatJson } from '../contract/json-files.js';
import type { Label, Partition } from '../contract/label.js';
import { splitCause } from '../contract/task.js';
import { finishTestbed, placeCaseFolder, storeCaseFiles } from '../contract/testbed-writer.js';
import type { Destination } from './destination.js';
import type { StagedCase } from './read-recording.js';
import { readProvenance, readVerdicts } from './review/records.js';
import { resolve } from './review/resolve.js';
import type { Recording } from './source.js';
import { licenceWith } from './terms.js';

function provenanceOf({ id, facts, source, movedS }: StagedCase): Provenance {
  const { name, causeId, accepted = [], established } = facts;
  return {
    format_version: FORMAT_VERSION,
    case_id: id,
    source: source.name,
    name,
    cause_id: causeId,
    accepted,
    established,
    ...(movedS !== undefined && { moved_s: movedS }),
  };
}

export function labelOf({ id, facts }: StagedCase, partition: Partition): Label {
  return {
    case_id: id,
    cause_id: facts.causeId,
    ...splitCause(facts.causeId, facts.faults),
    category: facts.category,
    family: facts.family,
    partition,
    origin: 'collected',
    difficulty: null,
    system: facts.system,
    runtime: null,
    selection_probability: null,
    weight: 1,
    ...(facts.accepted?.length && { accepted: facts.accepted }),
  };
}

function benchmarkWith(
  earlier: Benchmark | undefined,
  sources: Recording['source'][],
  labels: Label[],
  sourceNames: string[],
): Benchmark {
  const counted = sources
    .map((source) => ({ ...source, cases: sourceNames.filter((name) => name === source.name).length }))
    .filter(({ cases }) => cases > 0);
  const hasSimulated = labels.some(({ origin }) => origin !== 'collected');
  const licence = licenceWith(earlier, counted, hasSimulated);
  const systems = [...new Set(labels.map(({ system }) => system))].sort();
  const fresh = newBenchmark(
    {
      name: `${systems.join('-')}-collected`,
      purpose: 'To test root-cause agents on incidents that were recorded on running systems.',
      population:
        'The incidents of the sources named here. They were not drawn at random, so they stand only for themselves.',
      exclusions: ["Faultbed's checks of cause and answerability were not made on collected cases."],
      licence,
    },
    {},
  );
  const categories = [...new Set(labels.map(({ category }) => category))].sort();
  const weights = Object.values(earlier?.categories ?? {});
  const meanWeight = weights.length > 0 ? weights.reduce((a, b) => a + b) / weights.length : 1;
  return {
    ...(earlier ?? fresh),
    licence,
    categories: { ...Object.fromEntries(categories.map((name) => [name, meanWeight])), ...earlier?.categories },
    sources: counted,
  };
}

/** Moves staged cases into the testbed, and rewrites the files that describe it. The index comes last. */
export async function commit(
  destination: Destination,
  staged: (StagedCase & { label: Label })[],
  kept: Label[],
  sources: Recording['source'][],
): Promise<void> {
  const { dir, existing } = destination;
  const hiddenDir = join(dir, 'hidden');
  const verdicts = readVerdicts(hiddenDir);
  const added = staged.map((item) => {
    const provenance = provenanceOf(item);
    placeCaseFolder(dir, 'public', item.id, item.dir);
    storeCaseFiles(dir, 'hidden', item.id, { [PROVENANCE_FILE]: formatJson(provenance) });
    // A case that is replaced keeps its reviews.
    return { label: resolve(item.label, provenance, verdicts, item.facts.faults), sha256: item.sha256 };
  });
  const unread = join(destination.staging, UNREAD_FILE);
  if (existsSync(unread) && statSync(unread).size > 0) {
    await pipeline(createReadStream(unread), createWriteStream(join(hiddenDir, UNREAD_FILE), { flags: 'a' }));
  }
  rmSync(destination.staging, { recursive: true, force: true });
  const digests = new Map(existing?.testbed.index.map((row) => [row.case_id, row.sha256]));
  const cases = [...kept.map((label) => ({ label, sha256: digests.get(label.case_id) ?? '' })), ...added];
  const labels = cases.map(({ label }) => label);
  const sourceNames = labels.flatMap(({ case_id }) => readProvenance(hiddenDir, case_id)?.source ?? []);
  finishTestbed(dir, {
    benchmark: benchmarkWith(existing?.testbed.benchmark, sources, labels, sourceNames),
    cases,
    rejections: existing?.hidden.rejections() ?? [],
    metrics: Object.assign(
      {},
      ...staged.map(({ metrics }) => metrics),
      existing && kept.length > 0 && metricNotesOf(existing.testbed.publicDir),
    ),
  });
}
