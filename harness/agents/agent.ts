import type { Usage } from '../../contract/answer.js';
import type { Attempt, ToolEvent } from '../../contract/attempt.js';
import type { Protocol } from '../../contract/benchmark.js';
import type { Evidence, EvidenceFile, PackedCase } from '../../contract/evidence.js';
import type { LiveAction } from '../../contract/live/actions.js';
import type { Status } from '../../contract/run.js';

/** What an attempt leaves behind. It is filled in as the work goes, so that a failure loses none of it. */
export interface Trail extends Omit<Attempt, 'format_version' | 'result' | 'started_at'> {
  usage: Usage;
  /** The harness made the requests itself, so any usage in the answer is invented. */
  metered?: boolean;
  costGuess?: string | undefined;
  /** An answer that a program gave through the `submit` tool. It stands over whatever the program printed. */
  submitted?: string | undefined;
  /** What was missing, for each query that the served APIs could not answer. */
  unsupported?: string[];
  /** The calls that a program has made on a live incident, over all its tries. */
  mailed?: ToolEvent[];
}

/** An attempt's way to its live incident. What it waits for here is not the agent's time. */
export interface LiveLine {
  call(name: string, input: unknown): Promise<ToolEvent>;
  /** One evidence file as it now is. It costs a call. */
  fetch(file: string): Promise<{ event: ToolEvent; bytes: Uint8Array | undefined }>;
  /** For the oracle alone. */
  remedy(): Promise<LiveAction[]>;
}

/** All that an agent is given for one attempt. */
export interface Briefing {
  repeat: number;
  readFile(file: EvidenceFile): Uint8Array;
  evidence: Evidence;
  /** The case as it is stored, for a server of it. */
  files: PackedCase['files'];
  protocol: Protocol;
  trail: Trail;
  /** In a live run. The agent may act through it only if `actsLive`. */
  live?: LiveLine | undefined;
  /** Aborts when time is up or the run is stopped. The agent must then end its work, and reject. */
  signal: AbortSignal;
  /** Ends the attempt, as over its limit on calls. */
  giveUp(): void;
  /** Tells the run that the trail's usage has grown, so that it is counted even if the attempt never ends. */
  reportSpending(): void;
  /** Does work of the harness's own, with the agent's clock stopped. */
  uncharged<T>(work: () => T | Promise<T>): Promise<T>;
  /** Retries `work` after an infrastructure failure, and gives the agent back the time that it lost. */
  patiently<T>(work: () => Promise<T>): Promise<T>;
}

/** The line through which an agent acts, unless its actions come with its answer. */
export const actsLive = ({ live, protocol }: Briefing) => (protocol.act_once ? undefined : live);

/** Resolves to the text that holds its answer. An `InputError` or `IncompleteError` from it stops the whole run. */
export interface Agent {
  (briefing: Briefing): Promise<string>;
  /** Frees what it holds for the length of a run. */
  close?(): void;
}

/** Ends one attempt without an answer. */
export class AttemptFailure extends Error {
  override name = 'AttemptFailure';

  constructor(
    readonly status: Exclude<Status, 'answered'>,
    message: string,
    /** How long the server asked us to wait, or that it limits our rate and did not say. */
    readonly retryAfterMs?: number | 'unstated',
  ) {
    super(message);
  }
}
