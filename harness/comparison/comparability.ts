import { digestOf } from '../../contract/digest.js';
import { InputError } from '../../contract/errors.js';
import type { RunRecord } from '../../contract/run.js';

/** A field of `run.json` on which two runs differ. */
export interface Difference {
  field: string;
  a: unknown;
  b: unknown;
}

type Field = [field: string, a: unknown, b: unknown];

/** The keys of both, since a key that only one run has is a difference too. */
function entries(prefix: string, one: Record<string, unknown>, other: Record<string, unknown>): Field[] {
  return Object.keys({ ...one, ...other }).map((key) => [prefix + key, one[key], other[key]]);
}

function differing(fields: Field[]): Difference[] {
  return fields
    .map(([field, a = null, b = null]) => ({ field, a, b }))
    .filter(({ a, b }) => digestOf(a) !== digestOf(b));
}

/** What makes two runs incomparable: another release, partition or protocol. Empty if nothing does. */
export function mismatches(a: RunRecord, b: RunRecord): Difference[] {
  return differing([
    ['testbed.fingerprint', a.testbed.fingerprint, b.testbed.fingerprint],
    ['partition', a.partition, b.partition],
    ...entries('protocol.', a.protocol, b.protocol),
    ['mapper.model', a.mapper?.model, b.mapper?.model],
    ['mapper.prompt_sha256', a.mapper?.prompt_sha256, b.mapper?.prompt_sha256],
  ]);
}

/** What differs between the two systems under test. */
export function agentDifferences(a: RunRecord, b: RunRecord): Difference[] {
  const { settings: settingsA, ...agentA } = a.agent;
  const { settings: settingsB, ...agentB } = b.agent;
  return differing([
    ...entries('agent.', agentA, agentB),
    ...entries('agent.settings.', settingsA, settingsB),
    ['isolation', a.isolation, b.isolation],
    ...entries('versions.', a.versions, b.versions),
  ]);
}

export function describeDifference({ field, a, b }: Difference): string {
  const shown = (value: unknown) =>
    JSON.stringify(typeof value === 'string' && /^[0-9a-f]{64}$/.test(value) ? value.slice(0, 12) : value);
  return `${field} (${shown(a)} against ${shown(b)})`;
}

export function refuseMixedRuns(runs: readonly { dir: string; record: RunRecord }[]): void {
  const [first] = runs;
  for (const run of runs) {
    const twin = runs.find(({ record }) => record.id === run.record.id);
    if (twin && twin !== run) throw new InputError(`${twin.dir} and ${run.dir} are the same run. Give it once.`);
    const found = first ? mismatches(first.record, run.record) : [];
    if (found.length === 0) continue;
    throw new InputError(
      `${first?.dir} and ${run.dir} differ in ${found.map(describeDifference).join(', ')}. Give runs of one release, partition and protocol.`,
    );
  }
}
