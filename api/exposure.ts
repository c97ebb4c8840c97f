import { InputError, unknownName } from '../contract/errors.js';
import { type Exposure, type ModelProbe, readExposure, recordExposure } from '../contract/exposure.js';
import { groupBy } from '../contract/group-by.js';
import { isOpen, type Partition } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { EXPOSURE } from '../contract/options/releasing.js';
import { readPack } from '../contract/pack.js';
import { readSubmissions } from '../contract/submissions.js';
import { openRelease } from '../release/copy-testbed.js';

export interface ExposureOptions extends OptionsOf<typeof EXPOSURE> {}

export interface ExposureReport {
  release: string;
  entries: Exposure[];
  models: { model: string; result: ModelProbe['result'] }[];
  /** Scored runs of secret partitions, by agent. Only the holder of the hidden half has any. */
  submissions: { agent: string; count: number }[];
  submission_limit: number;
}

/** A model that has seen any release keeps what it saw. One that has not is cleared for the probed release alone. */
function standingOf(model: string, entries: readonly Exposure[], release: string): ModelProbe['result'] {
  const probes = entries.filter((entry) => entry.event === 'probed').filter((entry) => entry.model === model);
  if (probes.some(({ result }) => result === 'detected')) return 'detected';
  return probes.some((it) => it.release === release && it.result === 'not-detected') ? 'not-detected' : 'unknown';
}

/** Reads a release's exposure register, after adding to it if asked. */
export async function exposure({ release: path, published, models = [] }: ExposureOptions): Promise<ExposureReport> {
  const { testbed, hidden, manifest } = openRelease(path, { whole: published !== undefined });
  const release = manifest.versions.testbed;
  if (published) {
    const known = [...new Set(testbed.index.map(({ partition }) => partition))];
    const evidence = published.partitions.map((name): Partition => {
      const partition = known.find((candidate) => candidate === name);
      if (!partition) throw new InputError(`--published: ${unknownName('partition', name, known)}`);
      return partition;
    });
    const labels = evidence.filter((partition) => published.labels || isOpen(partition));
    const note = published.note ?? 'recorded by hand';
    recordExposure(hidden.hiddenDir, {
      event: 'published',
      time: new Date().toISOString(),
      release,
      evidence,
      labels,
      note,
    });
  }
  const entries = hidden.present ? readExposure(hidden.hiddenDir) : (readPack(testbed.publicDir)?.exposure ?? []);
  const probed = entries.flatMap((entry) => (entry.event === 'probed' ? [entry.model] : []));
  const byAgent = groupBy(readSubmissions(hidden.hiddenDir), ({ agent }) => agent);
  return {
    release,
    entries,
    models: [...new Set([...probed, ...models])].map((model) => ({
      model,
      result: standingOf(model, entries, release),
    })),
    submissions: Array.from(byAgent, ([agent, logged]) => ({ agent, count: logged.length })),
    submission_limit: manifest.stewardship.submission_limit,
  };
}
