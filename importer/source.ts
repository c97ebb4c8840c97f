import type { Source } from '../contract/benchmark.js';
import type { Partition } from '../contract/label.js';
import type { FaultNote, Objective } from '../contract/task.js';
import type { Change, Topology } from '../contract/telemetry.js';
import type { Reader } from './files/input-file.js';

/** What a source says of one incident, apart from its telemetry. */
export interface CaseFacts {
  /** The source's own name for it. That can give the label away, so it stays in the hidden half. */
  name: string;
  system: string;
  reportedAtNs: bigint;
  /** Left out, it is whatever the metrics cover. */
  window?: { startNs: bigint; endNs: bigint };
  causeId: string;
  accepted?: string[] | undefined;
  category: string;
  family: string;
  /** Left out, families are split by lot. */
  partition?: Partition | undefined;
  /** Given the components that have metrics. */
  allowedCauses: (measured: string[]) => string[];
  faults: FaultNote[];
  objectives?: Objective[] | undefined;
  changes?: Change[];
  /** For the agent. */
  notes?: string[];
  established: { by: string; how: string };
}

/** A file, or a query to a server. */
export interface Input {
  path: string;
  read: Reader;
  encoding?: string | undefined;
  /** Whether to go on though most of its rows cannot be read. */
  allowsUnread?: boolean | undefined;
}

/** Files that are read once, and the cases that are cut from them. */
export interface Recording {
  cases: CaseFacts[];
  files: Input[];
  topology?: Partial<Pick<Topology, 'components' | 'calls'>> | undefined;
  /** Whether the stated calls are all there are, so that none is taken from the traces. */
  topologyIsWhole?: boolean;
  source: Omit<Source, 'cases'>;
  /** Whether anyone can look a label up by its case's time. */
  isLabelledByTime?: boolean;
  /** What may be wrong with its labels. */
  warnings?: string[];
}

export interface SourceOptions {
  timeZone?: string | undefined;
  onNotice?: ((message: string) => void) | undefined;
}

/** Finds what is to be imported at a path, and checks its labels, before anything is written. */
export type SourceFormat = (path: string, options: SourceOptions) => Promise<Recording[]>;
