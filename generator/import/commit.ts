import { createReadStream, createWriteStream, existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Benchmark, newBenchmark, type Source } from '../../contract/benchmark.js';
import { PROVENANCE_FILE, type Provenance, UNREAD_FILE } from '../../contract/collected.js';
import { metricNotesOf } from '../../contract/fields.js';
import { FORMAT_VERSION } from '../../contract/format.js';
import { formatJson } from '../../contract/json-files.js';
import type { Label, Partition } from '../../contract/label.js';
import { splitCause } from '../../contract/task.js';
import { finishTestbed, placeCaseFolder, storeCaseFiles } from '../../contract/testbed-writer.js';
import type { Destination } from './destination.js';
import type { StagedCase } from './read-recording.js';
import { readProvenance, readVerdicts } from './review/records.js';
import { resolve } from './review/resolve.js';

function provenanceOf({ id, facts, source }: StagedCase): Provenance {
  const { name, causeId, accepted = [], established } = facts;
  return {
    format_version: FORMAT_VERSION,
    case_id: id,
    source: source.name,
    name,
    cause_id: causeId,
    accepted,
    established,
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

function joined(separator: string, ...texts: (string | undefined)[]): string {
  return [...new Set(texts.flatMap((text) => text?.split(separator) ?? []))].join(separator);
}

function benchmarkWith(
  earlier: Benchmark | undefined,
  staged: StagedCase[],
  labels: Label[],
  sourceNames: string[],
): Benchmark {
  const sources = new Map<string, Source>(earlier?.sources?.map((source) => [source.name, source]));
  for (const { source } of staged) {
    const known = sources.get(source.name);
    sources.set(source.name, {
      ...source,
      credit: joined(' | ', known?.credit, source.credit),
      licence: joined(' AND ', known?.licence, source.licence),
      reported_at_is_onset: source.reported_at_is_onset || known?.reported_at_is_onset === true,
      cases: 0,
    });
  }
  const counted = [...sources.values()].map((source) => ({
    ...source,
    cases: sourceNames.filter((name) => name === source.name).length,
  }));
  const systems = [...new Set(labels.map(({ system }) => system))].sort();
  const fresh = newBenchmark(
    {
      name: `${systems.join('-')}-collected`,
      purpose: 'To test root-cause agents on incidents that were recorded on running systems.',
      population:
        'The incidents of the sources named here. They were not drawn at random, so they stand only for themselves.',
      exclusions: ["Faultbed's checks of cause and answerability were not made on collected cases."],
      licence: joined(' AND ', ...counted.map(({ licence }) => licence)),
    },
    {},
  );
  const categories = [...new Set(labels.map(({ category }) => category))].sort();
  const weights = Object.values(earlier?.categories ?? {});
  const meanWeight = weights.length > 0 ? weights.reduce((a, b) => a + b) / weights.length : 1;
  return {
    ...(earlier ?? fresh),
    licence: joined(' AND ', earlier?.licence, fresh.licence),
    categories: { ...Object.fromEntries(categories.map((name) => [name, meanWeight])), ...earlier?.categories },
    sources: counted.filter(({ cases }) => cases > 0),
  };
}

/** Moves staged cases into the testbed, and rewrites the files that describe it. The index comes last. */
export async function commit(
  destination: Destination,
  staged: (StagedCase & { label: Label })[],
  kept: Label[],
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
    benchmark: benchmarkWith(existing?.testbed.benchmark, staged, labels, sourceNames),
    cases,
    rejections: existing?.hidden.rejections() ?? [],
    metrics: Object.assign(
      {},
      ...staged.map(({ metrics }) => metrics),
      existing && metricNotesOf(existing.testbed.publicDir),
    ),
  });
}
