import { join } from 'node:path';
import type { Supervision } from '../contract/progress.js';
import { NO_FAULT, splitCause } from '../contract/task.js';
import type { Topology } from '../contract/telemetry.js';
import { CallGraph } from './draft/call-graph.js';
import { CaseDraft, type WrittenCase } from './draft/case-draft.js';
import { RecordingSink } from './draft/recording-sink.js';
import type { Redactor } from './draft/redactor.js';
import { SpoolFolder } from './draft/spool.js';
import type { Ledger } from './ledger.js';
import type { CaseFacts, Recording } from './source.js';

export interface StagedCase extends WrittenCase {
  id: string;
  facts: CaseFacts;
  source: Recording['source'];
  dir: string;
}

export interface Reading extends Supervision {
  staging: string;
  ledger: Ledger;
  redactor: Redactor;
  maxFileBytes: number;
  /** A team's own files are checked more closely than a public set's, where a stray file is no mistake of the user's. */
  ownFiles: boolean;
  idOf: (facts: CaseFacts) => string;
  onFile: () => void;
}

/** Two tools often spell one service in two ways, which would split its evidence. */
function noticeTwins({ components }: Topology, onNotice: Supervision['onNotice']): void {
  const spellings = new Map<string, string>();
  for (const { name } of components) {
    const key = name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '');
    const twin = spellings.get(key);
    if (twin) onNotice?.(`"${twin}" and "${name}" are taken for two components. If they are one, spell them alike.`);
    spellings.set(key, name);
  }
}

/** Reads a recording's files once, and writes the evidence of each of its cases into the staging folder. */
export async function readRecording(recording: Recording, reading: Reading): Promise<StagedCase[]> {
  const { staging, ledger, redactor, onNotice } = reading;
  const folder = new SpoolFolder(join(staging, 'spools'));
  const graph = new CallGraph(folder);
  for (const { name, kind } of recording.topology?.components ?? []) graph.component(name, kind);
  for (const { from, to } of recording.topology?.calls ?? []) graph.call(from, to);
  const drafts = recording.cases.map((facts) => {
    const changes = facts.changes?.map((change) => ({ ...change, summary: redactor.text(change.summary) })) ?? [];
    for (const { component } of changes) graph.component(component);
    return new CaseDraft(reading.idOf(facts), { ...facts, changes }, folder);
  });
  const sink = new RecordingSink(drafts, graph, redactor, !recording.topologyIsWhole);
  for (const { path, read } of recording.files) {
    const file = await ledger.read(path, read, sink);
    if (reading.ownFiles) ledger.refuseIfUnreadable(file);
    if (reading.ownFiles && file.counts.kept === 0) {
      const outside = `all ${file.counts.outside_window} rows are outside the window. Is the time zone right?`;
      onNotice?.(`${path}: ${file.counts.outside_window > 0 ? outside : 'it has no rows.'}`);
    }
    reading.onFile();
  }
  const topology = graph.topology();
  if (reading.ownFiles) noticeTwins(topology, onNotice);
  const staged: StagedCase[] = [];
  for (const draft of drafts) {
    const { id, facts } = draft;
    const dir = join(staging, id);
    const written = await draft.write(dir, {
      topology,
      describeMetric: (metric) => sink.noteOf(metric),
      maxFileBytes: reading.maxFileBytes,
      onClash: (series, reason) => ledger.unread({ file: facts.name, at: series, reason }),
      signal: reading.signal,
    });
    const { component } = splitCause(facts.causeId, facts.faults);
    if (facts.causeId !== NO_FAULT && !topology.components.some(({ name }) => name === component)) {
      onNotice?.(`${facts.name}: the cause names "${component}", which is nowhere in the evidence.`);
    }
    for (const note of written.thinned) onNotice?.(`${facts.name} is over the size limit of a case. ${note}`);
    staged.push({ ...written, id, facts, source: recording.source, dir });
  }
  return staged;
}
