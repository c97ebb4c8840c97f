import type { Usage } from '../../contract/answer.js';
import type { Attempt } from '../../contract/attempt.js';
import type { Protocol } from '../../contract/benchmark.js';
import { IncompleteError, InputError } from '../../contract/errors.js';
import { type EvidenceFile, lazyEvidence, type PackedCase } from '../../contract/evidence.js';
import { FORMAT_VERSION } from '../../contract/format.js';
import { formatJson } from '../../contract/json-files.js';
import { PACKAGE_VERSION } from '../../contract/package.js';
import type { Result } from '../../contract/run.js';
import { TimeShift } from '../../contract/time-shift.js';
import { type Agent, AttemptFailure, type Briefing, type LiveLine, type Trail } from '../agents/agent.js';
import { declaredUsage } from '../agents/declared-usage.js';
import { readAnswer } from '../agents/read-answer.js';
import { reportIn } from '../prose/prose-task.js';
import { AttemptClock } from './attempt-clock.js';
import { givenTask } from './given-task.js';
import { checkUsage, overLimit, sumOfUsage } from './limits.js';
import { retryInfrastructure } from './retry.js';

export interface Assignment extends PackedCase {
  caseId: string;
  repeat: number;
  readFile(file: EvidenceFile): Uint8Array;
  protocol: Protocol;
  live?: LiveLine | undefined;
  /** Hears what the attempt has used so far. */
  onSpending?: ((soFar: Usage) => void) | undefined;
}

type Verdict = Omit<Result, 'case_id' | 'repeat' | 'latency_ms'>;

/** Holds any agent to the protocol for one attempt. It rejects only if the whole run has to stop. */
export async function runAttempt(agent: Agent, assignment: Assignment, runSignal: AbortSignal): Promise<Attempt> {
  const { caseId, repeat, files, sha256, protocol } = assignment;
  const started_at = new Date().toISOString();
  const trail = emptyTrail(sha256);
  const stop = new AbortController();
  const { signal } = stop;
  const passOnAbort = () => stop.abort(runSignal.reason);
  runSignal.addEventListener('abort', passOnAbort);
  const late = () => new AttemptFailure('timeout', `No answer within ${protocol.timeout_s} s.`);
  const clock = new AttemptClock(protocol.timeout_s * 1000, () => stop.abort(late()));

  const reportSpending = () => assignment.onSpending?.(sumOfUsage(trail.usage, trail.other_usage));

  function patiently<T>(work: () => Promise<T>): Promise<T> {
    const { chargedMs } = clock;
    const onWait = (error: string, waited_ms: number) => {
      clock.stop();
      trail.retries.push({ error, waited_ms });
      if (!trail.metered) setTryAside(trail);
      reportSpending();
    };
    const again = () => {
      clock.restartAt(chargedMs);
      return work();
    };
    return retryInfrastructure(again, { retries: protocol.infrastructure_retries, signal, onWait });
  }

  // Unzipping a file is not the agent's work.
  const readFile = (file: EvidenceFile) => clock.uncharged(() => asGiven(assignment, file));
  const evidence = lazyEvidence(readFile, caseId);
  const uncharged: Briefing['uncharged'] = (work) => clock.pausedFor(work);
  const line = assignment.live;
  const live: LiveLine | undefined = line && {
    call: (name, input) => uncharged(() => line.call(name, input)),
    fetch: (file) => uncharged(() => line.fetch(file)),
    remedy: () => uncharged(line.remedy),
  };
  const giveUp = () => stop.abort(overLimit('tool calls', protocol.max_tool_calls));
  const given = { repeat, readFile, evidence, files, protocol, trail, live };
  const briefing = { ...given, signal, patiently, uncharged, reportSpending, giveUp };
  let verdict: Verdict;
  try {
    runSignal.throwIfAborted();
    trail.output = await agent(briefing);
    // An agent that never yields the thread keeps the timer from firing.
    if (clock.chargedMs > protocol.timeout_s * 1000) throw late();
    verdict = judgeOutput(briefing);
  } catch (thrown) {
    takeDeclaredUsage(trail);
    reportSpending();
    runSignal.throwIfAborted();
    if (thrown instanceof InputError || thrown instanceof IncompleteError) throw thrown;
    const error = signal.aborted ? signal.reason : thrown;
    const status = error instanceof AttemptFailure ? error.status : 'crashed';
    verdict = { status, cause_id: null, error: error instanceof Error ? error.message : String(error) };
  } finally {
    clock.stop();
    runSignal.removeEventListener('abort', passOnAbort);
  }

  const { usage, metered, submitted, costGuess, unsupported, mailed, ...rest } = trail;
  const result: Result = { case_id: caseId, repeat, ...verdict, latency_ms: Math.round(clock.chargedMs * 10) / 10 };
  if (Object.keys(usage).length > 0) result.usage = usage;
  if (unsupported?.length) result.unsupported_queries = unsupported;
  if (costGuess) result.cost_guess = costGuess;
  return { format_version: FORMAT_VERSION, result, started_at, ...rest };
}

function asGiven({ readFile, protocol, caseId }: Assignment, file: EvidenceFile): Uint8Array {
  if (!(protocol.prose || protocol.live) || file !== 'task.json') return readFile(file);
  return Buffer.from(formatJson(givenTask(lazyEvidence(readFile, caseId).task, protocol)));
}

function emptyTrail(evidence_sha256: string): Trail {
  const versions = { faultbed: PACKAGE_VERSION, node: process.versions.node };
  return { input: { evidence_sha256 }, output: '', transcript: [], retries: [], versions, usage: {} };
}

/** What a failure cost was still spent. What the harness measured stands over what the agent declares. */
function takeDeclaredUsage(trail: Trail): void {
  if (!trail.metered) trail.usage = { ...declaredUsage(trail.output), ...trail.usage };
}

/** A program starts again from nothing, and its failed try must not count against its limits. */
function setTryAside(trail: Trail): void {
  const declared = declaredUsage(trail.output);
  if (declared) trail.other_usage = sumOfUsage(trail.other_usage, declared);
  trail.output = '';
}

function judgeOutput({ trail, protocol, evidence }: Briefing): Verdict {
  takeDeclaredUsage(trail);
  if (Buffer.byteLength(trail.output) > protocol.max_output_bytes) {
    trail.output = trail.output.slice(0, protocol.max_output_bytes);
    throw overLimit('bytes of output', protocol.max_output_bytes);
  }
  checkUsage(trail.usage, protocol);
  // The mapper gives the verdict.
  if (protocol.prose)
    return { status: 'infrastructure', cause_id: null, explanation: reportIn(trail.submitted ?? trail.output) };
  const { answer, dropped } = readAnswer(trail.submitted ?? trail.output, evidence.task.allowed_causes);
  if (dropped.length > 0) {
    trail.transcript.push({ type: 'note', text: `Left out of the answer as malformed: ${dropped.join(', ')}.` });
  }
  const { usage, ...said } = answer;
  const { moved_s } = trail.input;
  if (moved_s && said.citations)
    said.citations = JSON.parse(new TimeShift(evidence.task.window, moved_s).undone(JSON.stringify(said.citations)));
  return { status: 'answered', ...said };
}
