import { join } from 'node:path';
import { InputError } from '../contract/errors.js';
import type { Supervision } from '../contract/progress.js';
import { NO_FAULT, splitCause } from '../contract/task.js';
import { CallGraph } from './draft/call-graph.js';
import { CaseDraft, type WrittenCase } from './draft/case-draft.js';
import { RecordingSink } from './draft/recording-sink.js';
import type { Redactor } from './draft/redactor.js';
import { SpoolFolder } from './draft/spool.js';
import type { TimeShift } from './draft/time-shift.js';
import type { Ledger } from './ledger.js';
import { refuseNonsense, twinsAmong, warnOfOddities } from './sense.js';
import type { CaseFacts, Recording } from './source.js';

export interface StagedCase extends WrittenCase {
  id: string;
  facts: CaseFacts;
  source: Recording['source'];
  dir: string;
  movedS: number | undefined;
}

export interface Reading extends Supervision {
  staging: string;
  ledger: Ledger;
  redactor: Redactor;
  maxFileBytes: number;
  /** A team's own files are checked more closely than a public set's, where a stray file is no mistake of the user's. */
  ownFiles: boolean;
  format: string;
  encoding?: string | undefined;
  idOf: (facts: CaseFacts) => string;
  shiftOf: (facts: CaseFacts) => TimeShift | undefined;
  onFile: () => void;
}

function withMovedTimes(source: Recording['source']): Recording['source'] {
  const note =
    "Cases were moved in time, each by a secret amount, so that the source's labels cannot be looked up by time.";
  return { ...source, notes: [...new Set([...source.notes, note])] };
}

/** Reads a recording's files once, and writes the evidence of each of its cases into the staging folder. */
export async function readRecording(recording: Recording, reading: Reading): Promise<StagedCase[]> {
  const { staging, ledger, redactor, onNotice } = reading;
  const folder = new SpoolFolder(join(staging, 'spools'));
  const graph = new CallGraph();
  for (const { name, kind } of recording.topology?.components ?? []) graph.component(name, kind);
  for (const { from, to } of recording.topology?.calls ?? []) graph.call(from, to);
  const drafts = recording.cases.map((facts) => {
    const changes = facts.changes?.map((change) => ({ ...change, summary: redactor.text(change.summary) })) ?? [];
    for (const { component } of changes) graph.component(component);
    return new CaseDraft(reading.idOf(facts), { ...facts, changes }, folder);
  });
  const sink = new RecordingSink(drafts, graph, redactor, !recording.topologyIsWhole, folder);
  for (const { path, read, encoding = reading.encoding, allowsUnread = false } of recording.files) {
    const file = await ledger.read(path, read, sink, { encoding, lenient: !reading.ownFiles });
    file.format ??= reading.format;
    if (reading.ownFiles) {
      ledger.refuseIfUnreadable(file);
      refuseNonsense(file, allowsUnread, ledger.redact);
    }
    warnOfOddities(file);
    if (reading.ownFiles && file.counts.kept === 0) {
      const outside = `all ${file.counts.outside_window} rows are outside the window. Is the time zone right?`;
      onNotice?.(`${path}: ${file.counts.outside_window > 0 ? outside : 'it has no rows.'}`);
    }
    reading.onFile();
  }
  await sink.finish(reading.signal);
  const topology = graph.topology();
  if (reading.ownFiles) {
    for (const twins of twinsAmong(
      topology.components.map(({ name }) => name),
      'components',
    ))
      onNotice?.(twins);
  }
  const staged: StagedCase[] = [];
  for (const draft of drafts) {
    const { id, facts } = draft;
    const [dir, shift] = [join(staging, id), reading.shiftOf(facts)];
    const written = await draft.write(dir, {
      topology,
      describeMetric: (metric) => sink.noteOf(metric),
      maxFileBytes: reading.maxFileBytes,
      shift,
      onClash: (series, reason) => ledger.unread({ file: facts.name, at: series, reason }),
      signal: reading.signal,
    });
    const merged = reading.ownFiles && draft.metrics.merged();
    if (merged) {
      throw new InputError(
        `${facts.name}: ${merged}, so several series have become one. Give each file or query its own "metric" or "instance", or add a column that tells them apart.`,
      );
    }
    const { component } = splitCause(facts.causeId, facts.faults);
    if (facts.causeId !== NO_FAULT && !topology.components.some(({ name }) => name === component)) {
      onNotice?.(`${facts.name}: the cause names "${component}", which is nowhere in the evidence.`);
    }
    for (const note of written.thinned) onNotice?.(`${facts.name} is over the size limit of a case. ${note}`);
    staged.push({
      ...written,
      id,
      facts,
      source: shift ? withMovedTimes(recording.source) : recording.source,
      dir,
      movedS: shift?.seconds,
    });
  }
  return staged;
}
