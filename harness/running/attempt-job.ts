import type { Usage } from '../../contract/answer.js';
import type { Attempt } from '../../contract/attempt.js';
import type { Protocol } from '../../contract/benchmark.js';
import { IncompleteError, InputError } from '../../contract/errors.js';
import { lazyEvidence, type PackedCase } from '../../contract/evidence.js';
import type { Mapper } from '../../contract/mapping.js';
import { hasReport } from '../../contract/run.js';
import type { Job } from '../../jobs/job.js';
import type { Agent } from '../agents/agent.js';
import { type AgentSpec, redactorFor, startAgent } from '../agents/agent-spec.js';
import { menuOf } from '../prose/menu.js';
import { mapAttempt } from '../prose/verdict.js';
import { redactAttempt } from './redact.js';
import { runAttempt } from './run-attempt.js';
import { unpackCase } from './unpack-case.js';

/** One for each run that is being driven. It holds no label and no key. */
export interface Setup {
  agent: AgentSpec;
  protocol: Protocol;
  mapper?: Mapper | undefined;
  /** In a live run: the testbed whose cases go on. Only the incidents' own processes read its hidden half. */
  liveIn?: string | undefined;
  /** Only where the attempts are made in the process that saves them. */
  onSpending?: (caseId: string, repeat: number, soFar: Usage) => void;
  /** Likewise. It is given an attempt whose report is not yet mapped. */
  onReport?: (attempt: Attempt) => void;
}

export interface AttemptInput extends PackedCase {
  /** Which of the setups applies. */
  setup: number;
  caseId: string;
  repeat: number;
}

/** Making a sandbox ready copies files, so it is done once for a run. */
const started = new WeakMap<AgentSpec, Promise<Agent>>();

const attemptJob: Job<Setup[], AttemptInput, Attempt> = async (input, setups, signal) => {
  const { agent: spec, protocol, mapper, liveIn, onSpending, onReport } = setups[input.setup] as Setup;
  const agent = started.get(spec) ?? startAgent(spec);
  started.set(spec, agent);
  const redact = redactorFor(spec);
  try {
    // A program is given every file.
    const asRead = spec.kind !== 'program';
    const [ready, unpacked] = await Promise.all([agent, unpackCase(input.caseId, input, { asRead })]);
    const report = (soFar: Usage) => onSpending?.(input.caseId, input.repeat, soFar);
    const assignment = { ...input, readFile: unpacked.read, protocol, onSpending: report };
    const attempt = liveIn
      ? await (await import('../live/live-attempt.js')).runLiveAttempt(ready, assignment, liveIn, signal)
      : await runAttempt(ready, assignment, signal);
    unpacked.throwIfAltered();
    if (spec.kind === 'function' && spec.madeElsewhere) attempt.result.latency_ms = null;
    const redacted = redactAttempt(attempt, redact);
    if (!mapper || !hasReport(redacted.result)) return redacted;
    onReport?.(redacted);
    return await mapAttempt(redacted, menuOf(lazyEvidence(unpacked.read, input.caseId)), mapper, signal);
  } catch (error) {
    const Kind = [InputError, IncompleteError].find((kind) => error instanceof kind);
    throw Kind ? new Kind(redact((error as Error).message)) : error;
  }
};

attemptJob.release = async (setups) => {
  for (const { agent: spec } of setups) {
    const agent = await started.get(spec)?.catch(() => undefined);
    started.delete(spec);
    agent?.close?.();
  }
};

export default attemptJob;
