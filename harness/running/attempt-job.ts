import { gunzipSync } from 'node:zlib';
import type { Attempt } from '../../contract/attempt.js';
import type { Protocol } from '../../contract/benchmark.js';
import { sha256 } from '../../contract/digest.js';
import { InputError } from '../../contract/errors.js';
import {
  caseDigest,
  type EvidenceFile,
  MAX_EVIDENCE_BYTES,
  type PackedCase,
  STORED_NAMES,
} from '../../contract/evidence.js';
import type { Job } from '../../jobs/job.js';
import type { Agent } from '../agents/agent.js';
import { type AgentSpec, redactorFor, startAgent } from '../agents/agent-spec.js';
import { redactAttempt } from './redact.js';
import { runAttempt } from './run-attempt.js';

/** One for each run that is being driven. It holds no label and no key. */
export interface Setup {
  agent: AgentSpec;
  protocol: Protocol;
}

export interface AttemptInput extends PackedCase {
  /** Which of the setups applies. */
  setup: number;
  caseId: string;
  repeat: number;
}

/** Unzips a case, and refuses it unless it is the one that the index lists. */
function unpack({ caseId, files, sha256: listed }: AttemptInput): Record<EvidenceFile, Uint8Array> {
  const altered = (how: string) =>
    new InputError(`Case ${caseId} has been altered or damaged: ${how}. Restore the testbed from its source.`);
  const unzipped = {} as Record<EvidenceFile, Uint8Array>;
  const found = caseDigest((file) => {
    const bytes = files[STORED_NAMES[file]] ?? new Uint8Array();
    try {
      unzipped[file] = STORED_NAMES[file] === file ? bytes : gunzipSync(bytes, { maxOutputLength: MAX_EVIDENCE_BYTES });
    } catch {
      throw altered(`${STORED_NAMES[file]} is not gzip, or is over ${MAX_EVIDENCE_BYTES} bytes once unzipped`);
    }
    return sha256(unzipped[file]);
  });
  if (found !== listed) throw altered('its files do not have the digest that index.jsonl lists');
  return unzipped;
}

/** Making a sandbox ready searches folders, so it is done once for a run. */
const started = new WeakMap<AgentSpec, Promise<Agent>>();

const attemptJob: Job<Setup[], AttemptInput, Attempt> = async (input, setups, signal) => {
  const { agent: spec, protocol } = setups[input.setup] as Setup;
  const agent = started.get(spec) ?? startAgent(spec);
  started.set(spec, agent);
  const redact = redactorFor(spec);
  try {
    const attempt = await runAttempt(await agent, { ...input, files: unpack(input), protocol }, signal);
    if (spec.kind === 'function' && spec.madeElsewhere) attempt.result.latency_ms = null;
    return redactAttempt(attempt, redact);
  } catch (error) {
    throw error instanceof InputError ? new InputError(redact(error.message)) : error;
  }
};

export default attemptJob;
