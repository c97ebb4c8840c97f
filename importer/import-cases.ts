import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UNREAD_FILE } from '../contract/collected.js';
import { InputError, unknownName } from '../contract/errors.js';
import { MAX_EVIDENCE_BYTES } from '../contract/evidence.js';
import { type Partition, partitionSchema } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { IMPORT } from '../contract/options/exchange.js';
import type { Supervision } from '../contract/progress.js';
import type { SecretKind } from '../contract/secrets.js';
import { commit, labelOf } from './commit.js';
import { Destination } from './destination.js';
import { Redactor } from './draft/redactor.js';
import { TimeShift } from './draft/time-shift.js';
import type { FileAccount } from './file-account.js';
import { isEncoding, unknownEncoding } from './files/streams.js';
import { isTimeZone, unknownZone } from './files/zones.js';
import { Ledger, type RowAccount } from './ledger.js';
import { readRecording, type StagedCase } from './read-recording.js';
import { reviseSources } from './revise-sources.js';
import { likeness } from './same-case.js';
import type { CaseFacts, Recording } from './source.js';
import { incident } from './sources/incident.js';
import { nezha } from './sources/nezha.js';
import { petshop } from './sources/petshop.js';
import { rcaeval } from './sources/rcaeval.js';
import { splitFamilies } from './split.js';

const FORMATS = { petshop, nezha, rcaeval, incident };

const OUTDATED =
  'stay as they were stored, though they may repeat rows or name their source to an agent. Add --replace to renew them.';
const LABELLED_BY_TIME =
  "This set's labels are published with their times, so an agent that knows the set can look them up. Import it with --move-times.";

export interface ImportOptions extends OptionsOf<typeof IMPORT>, Supervision {}

export interface ImportSummary {
  testbed: string;
  /** The cases that the testbed now has. */
  cases: number;
  added: number;
  replaced: number;
  unchanged: number;
  imported: { case_id: string; name: string; partition: Partition; missing_signals: string[]; sampled: string[] }[];
  /** What was understood of each file and query. */
  files: FileAccount[];
  rows: RowAccount;
  redacted: Record<SecretKind, number>;
  /** What may be wrong with the cases, apart from any one file. */
  warnings: string[];
  /** If so, nothing was written, and the rest tells what would have been. */
  dry_run: boolean;
}

function checkOptions({ path, format, partition, timeZone, encoding, seed, maxFileMb = 1 }: ImportOptions): void {
  if (!Object.hasOwn(FORMATS, format)) throw new InputError(unknownName('format', format, Object.keys(FORMATS)));
  if (partition && !partitionSchema.safeParse(partition).success)
    throw new InputError(unknownName('partition', partition, partitionSchema.options));
  if (timeZone !== undefined && !isTimeZone(timeZone)) throw new InputError(unknownZone(timeZone));
  if (encoding !== undefined && !isEncoding(encoding)) throw new InputError(unknownEncoding(encoding));
  if (seed === '') throw new InputError('The seed is empty. Give one, or leave it out for a random one.');
  if (!(maxFileMb > 0 && maxFileMb * 2 ** 20 <= MAX_EVIDENCE_BYTES)) {
    throw new InputError(`A file of a case can hold up to ${MAX_EVIDENCE_BYTES / 2 ** 20} MB, not ${maxFileMb}.`);
  }
  if (!existsSync(path)) throw new InputError(`${path}: no such file or folder`);
}

async function importInto(
  destination: Destination,
  recordings: Recording[],
  options: ImportOptions,
): Promise<ImportSummary> {
  const idOf = (facts: CaseFacts) => destination.idOf('case', facts.system, facts.name);
  const all = recordings.flatMap(({ cases }) => cases);
  const ids = new Set<string>();
  for (const facts of all) {
    if (ids.has(idOf(facts)))
      throw new InputError(`${options.path}: two incidents are named "${facts.name}". Rename one.`);
    ids.add(idOf(facts));
  }
  const ledger = new Ledger(destination.key, options.signal, join(destination.staging, UNREAD_FILE));
  const redactor = new Redactor(destination.key);
  const progress = { done: 0, total: recordings.flatMap(({ files }) => files).length, what: 'Files read' };
  const staged: StagedCase[] = [];
  try {
    for (const recording of recordings) {
      const cases = await readRecording(recording, {
        ...options,
        staging: destination.staging,
        ledger,
        redactor,
        idOf,
        shiftOf: (facts) =>
          options.moveTimes ? new TimeShift(destination.idOf('time', idOf(facts)), facts.reportedAtNs) : undefined,
        maxFileBytes: options.maxFileMb === undefined ? MAX_EVIDENCE_BYTES : options.maxFileMb * 2 ** 20,
        ownFiles: options.format === 'incident',
        onFile: () => options.onProgress?.({ ...progress, done: ++progress.done }),
      });
      staged.push(...cases);
    }
  } finally {
    ledger.close();
  }
  // The index is written last, so a label that it lacks is left from an import that was killed.
  const indexed = new Set(destination.existing?.testbed.index.map(({ case_id }) => case_id));
  const earlier = (destination.existing?.hidden.labels() ?? []).filter(({ case_id }) => indexed.has(case_id));
  const earlierOf = new Map(earlier.map((label) => [label.case_id, label]));
  const { sources, hasNewTerms, widened } = reviseSources(destination, earlier, staged);
  let outdated = 0;
  const changed = staged.filter((item) => {
    const label = earlierOf.get(item.id);
    const found = label && !hasNewTerms(item) ? likeness(destination, label, item) : 'other';
    if (found === 'outdated' && !options.replace) outdated++;
    return found === 'other' || (found === 'outdated' && options.replace);
  });
  const replaced = changed.filter(({ id }) => indexed.has(id));
  if (replaced[0] && !options.replace) {
    const how = hasNewTerms(replaced[0]) ? 'with another credit or licence' : 'and it differs from this one';
    throw new InputError(
      `${destination.dir} has "${replaced[0].facts.name}" already, ${how}. Add --replace, or give the incident another name.`,
    );
  }
  const kept = earlier.filter(({ case_id }) => !replaced.some(({ id }) => id === case_id));
  const wished = all.map((facts) => ({ ...facts, partition: options.partition ?? facts.partition }));
  const partitions = splitFamilies(wished, earlier, (family) => destination.idOf('split', family));
  const partitionOf = ({ family }: CaseFacts) => partitions.get(family) ?? 'test';
  const moved = wished.filter((facts) => facts.partition && facts.partition !== partitionOf(facts));
  for (const facts of moved)
    options.onNotice?.(`${facts.name} is in ${partitionOf(facts)}, not ${facts.partition}, to stay with its family.`);
  options.signal?.throwIfAborted();
  const labelled = changed.map((item) => ({ ...item, label: labelOf(item, partitionOf(item.facts)) }));
  if (labelled.length > 0 && !options.dryRun) await commit(destination, labelled, kept, sources);
  for (const name of widened) {
    options.onNotice?.(
      `"${name}" keeps its earlier credit and licence too, for its other cases. To replace them, import all its cases at once.`,
    );
  }
  return {
    testbed: destination.dir,
    cases: kept.length + changed.length,
    added: changed.length - replaced.length,
    replaced: replaced.length,
    unchanged: staged.length - changed.length,
    imported: staged.map(({ id, facts, missingSignals, thinned }) => ({
      case_id: id,
      name: facts.name,
      partition: partitionOf(facts),
      missing_signals: missingSignals,
      sampled: thinned,
    })),
    files: ledger.fileAccounts,
    rows: ledger.account,
    redacted: redactor.counts,
    warnings: [
      ...new Set(recordings.flatMap(({ warnings = [] }) => warnings)),
      ...(outdated > 0 ? [`${outdated} of the cases ${OUTDATED}`] : []),
      ...(!options.moveTimes && recordings.some(({ isLabelledByTime }) => isLabelledByTime) ? [LABELLED_BY_TIME] : []),
    ],
    dry_run: options.dryRun ?? false,
  };
}

export async function importCases(options: ImportOptions): Promise<ImportSummary> {
  checkOptions(options);
  const recordings = await FORMATS[options.format](options.path, options);
  if (recordings.every(({ cases }) => cases.length === 0))
    throw new InputError(`${options.path}: it lists no incident.`);
  const destination = new Destination(options.out, options.seed);
  let written = false;
  try {
    const summary = await importInto(destination, recordings, options);
    written = !options.dryRun;
    return summary;
  } finally {
    destination.close(written);
  }
}
