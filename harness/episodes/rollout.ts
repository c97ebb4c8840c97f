import type { Protocol } from '../../contract/benchmark.js';
import type { PackedCase } from '../../contract/evidence.js';
import type { Result } from '../../contract/run.js';
import type { Agent } from '../agents/agent.js';
import { checkUsage } from '../running/limits.js';
import { runAttempt } from '../running/run-attempt.js';
import { type UnpackedCase, unpackCase } from '../running/unpack-case.js';
import { readToolLog } from '../tools/tool-log.js';
import { Toolbox } from '../tools/toolbox.js';
import type { EvidenceCache } from './evidence-cache.js';

/** All that a rollout is given. It holds no label. */
export interface RolloutInput extends PackedCase {
  caseId: string;
  protocol: Protocol;
}

export interface Step {
  /** The tool's reply, for the agent. It never says whether an answer is right. */
  output: string;
  is_error: boolean;
  /** An answer was accepted, or the calls are used up. All that is left is to finish. */
  done: boolean;
}

const OVER: Step = { output: 'This episode is over, and takes no more calls.', is_error: true, done: true };

/** One attempt, whose agent is somewhere else and makes a call at a time. It is judged by the code that judges a run's. */
export class Rollout {
  private submitted: string | undefined;

  static async open(input: RolloutInput, cache: EvidenceCache): Promise<Rollout> {
    const unpacked = await unpackCase(input.caseId, input, { asRead: true });
    const evidence = cache.evidence(input.caseId, input.sha256, unpacked.read);
    return new Rollout(input, unpacked, new Toolbox(evidence, input.protocol.max_tool_calls));
  }

  private constructor(
    private readonly input: RolloutInput,
    private readonly unpacked: UnpackedCase,
    private readonly toolbox: Toolbox,
  ) {}

  private get done(): boolean {
    return this.submitted !== undefined || this.toolbox.calls > this.input.protocol.max_tool_calls;
  }

  call(name: string, input: unknown): Step {
    if (this.done) return OVER;
    const event = this.toolbox.call(name, input);
    this.unpacked.throwIfAltered();
    this.submitted = readToolLog([event]).submitted;
    return { output: event.output, is_error: event.is_error === true, done: this.done };
  }

  /** `lastWords` are read as the answer if none was submitted. */
  async finish(lastWords: string): Promise<Result> {
    const agent: Agent = async ({ trail, protocol }) => {
      trail.metered = true;
      trail.usage.tool_calls = this.toolbox.calls;
      checkUsage(trail.usage, protocol);
      return this.submitted ?? lastWords;
    };
    const assignment = { ...this.input, repeat: 0, readFile: this.unpacked.read };
    const { result } = await runAttempt(agent, assignment, new AbortController().signal);
    this.unpacked.throwIfAltered();
    return result;
  }
}
