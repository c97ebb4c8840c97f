import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Benchmark } from '../contract/benchmark.js';
import { readText } from '../contract/json-files.js';
import { type IndexRow, isOpen, type Label, partitionSchema } from '../contract/label.js';
import { type Bump, bumpSchema } from '../contract/manifest.js';
import { HiddenTestbed, type PublicTestbed } from '../contract/testbed.js';

export interface Difference {
  bump: Exclude<Bump, 'none'>;
  /** Fit to publish: it names no case. */
  what: string;
  cases: string[];
}

export interface TestbedDiff {
  /** The least that the changes need. */
  bump: Bump;
  changes: Difference[];
  /** False if either side lacks its hidden half. A changed test label would then go unseen. */
  hidden_labels_compared: boolean;
}

const shown = (value: unknown) => JSON.stringify(value ?? null);

function contractChanges(before: Benchmark, after: Benchmark): Difference[] {
  const changedKeys = <T extends object>(a: T, b: T) =>
    (Object.keys({ ...a, ...b }) as (keyof T & string)[]).filter((key) => !isDeepStrictEqual(a[key], b[key]));
  return changedKeys(before, after).flatMap((key): Difference[] => {
    if (key === 'prompt') return [{ bump: 'major', what: 'The prompt changed.', cases: [] }];
    if (key !== 'limits' && key !== 'categories' && key !== 'metric' && key !== 'methodology') {
      return [{ bump: 'patch', what: `The wording of "${key}" changed.`, cases: [] }];
    }
    const [was, now]: Record<string, unknown>[] = [before[key], after[key]];
    const explains = (name: string) => key !== 'categories' && ['definition', 'estimate', 'interval'].includes(name);
    return changedKeys(was ?? {}, now ?? {}).map((name) =>
      explains(name)
        ? { bump: 'patch', what: `The wording of "${key}.${name}" changed.`, cases: [] }
        : { bump: 'major', what: `${key}.${name} was ${shown(was?.[name])}, and is ${shown(now?.[name])}.`, cases: [] },
    );
  });
}

function labelsOf(testbed: PublicTestbed, withHidden: boolean): Map<string, Label> {
  const labels = withHidden ? new HiddenTestbed(testbed).labels() : testbed.validationLabels();
  return new Map(labels.map((label) => [label.case_id, label]));
}

function caseChanges(before: PublicTestbed, after: PublicTestbed, withHidden: boolean): Difference[] {
  const [was, now] = [before, after].map(({ wholeIndex }) => new Map(wholeIndex.map((row) => [row.case_id, row])));
  const [oldLabels, newLabels] = [labelsOf(before, withHidden), labelsOf(after, withHidden)];
  const relabelled = ({ case_id }: IndexRow) => {
    const [a, b] = [oldLabels.get(case_id), newLabels.get(case_id)];
    return a !== undefined && b !== undefined && !isDeepStrictEqual({ ...a, partition: b.partition }, b);
  };
  return partitionSchema.options.flatMap((partition) => {
    const [old, current] = [before, after].map(({ wholeIndex }) =>
      wholeIndex.filter((row) => row.partition === partition),
    );
    const kept = current?.filter(({ case_id }) => was?.has(case_id)) ?? [];
    // No score that could be had before covers a new partition, and the train partition is not for scoring.
    const additionBump = partition === 'train' || old?.length === 0 ? 'minor' : 'major';
    const kinds: [Difference['bump'], string, IndexRow[] | undefined][] = [
      [additionBump, 'added', current?.filter(({ case_id }) => !was?.has(case_id))],
      ['major', 'removed', old?.filter(({ case_id }) => !now?.has(case_id))],
      [
        'major',
        'moved here from another partition',
        kept.filter((row) => was?.get(row.case_id)?.partition !== partition),
      ],
      ['major', 'with changed evidence or task', kept.filter((row) => was?.get(row.case_id)?.sha256 !== row.sha256)],
      ['major', 'with a changed label or weight', kept.filter(relabelled)],
    ];
    return kinds.flatMap(([bump, verb, rows = []]) => {
      const what = `${rows.length} ${partition} case${rows.length === 1 ? '' : 's'} ${verb}.`;
      return rows.length > 0 ? [{ bump, what, cases: rows.map(({ case_id }) => case_id) }] : [];
    });
  });
}

export function rankOf(bump: Bump): number {
  return bumpSchema.options.indexOf(bump);
}

export function diffTestbeds(before: PublicTestbed, after: PublicTestbed): TestbedDiff {
  const withHidden = [before, after].every((testbed) => new HiddenTestbed(testbed).present);
  const [oldFields, newFields] = [before, after].map(({ publicDir }) => readText(join(publicDir, 'fields.json')));
  const changes: Difference[] = [
    ...caseChanges(before, after, withHidden),
    ...contractChanges(before.benchmark, after.benchmark),
    ...(oldFields === newFields
      ? []
      : [{ bump: 'patch' as const, what: "The fields' descriptions changed.", cases: [] }]),
  ].sort((a, b) => rankOf(b.bump) - rankOf(a.bump));
  const allOpen = [...before.wholeIndex, ...after.wholeIndex].every(({ partition }) => isOpen(partition));
  return { bump: changes[0]?.bump ?? 'none', changes, hidden_labels_compared: withHidden || allOpen };
}
