import PQueue from 'p-queue';
import type { ToolEvent } from '../../contract/attempt.js';
import type { Protocol } from '../../contract/benchmark.js';
import type { PackedCase } from '../../contract/evidence.js';
import type { Result } from '../../contract/run.js';
import type { Agent } from '../agents/agent.js';
import { checkUsage } from '../running/limits.js';
import { runAttempt } from '../running/run-attempt.js';
import type { UnpackedCase } from '../running/unpack-case.js';
import { readToolLog } from '../tools/tool-log.js';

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

/** The way to a rollout, wherever it is held. */
export interface Seat {
  call(name: string, input: unknown): Promise<Step>;
  /** `lastWords` are read as the answer if none was submitted. */
  finish(lastWords: string): Promise<Result>;
  /** Frees what it holds. It never rejects. */
  leave(): Promise<void>;
}

const OVER: Step = { output: 'This episode is over, and takes no more calls.', is_error: true, done: true };

/** One attempt, whose agent is somewhere else and makes a call at a time. It is judged by the code that judges a run's. */
export class Rollout {
  private readonly turns = new PQueue({ concurrency: 1 });
  private submitted: string | undefined;
  private calls = 0;

  constructor(
    private readonly input: RolloutInput,
    private readonly unpacked: UnpackedCase,
    private readonly callTool: (name: string, input: unknown) => ToolEvent | Promise<ToolEvent>,
  ) {}

  private get done(): boolean {
    return this.submitted !== undefined || this.calls > this.input.protocol.max_tool_calls;
  }

  call(name: string, input: unknown): Promise<Step> {
    return this.turns.add(async () => {
      if (this.done) return OVER;
      const event = await this.callTool(name, input);
      this.unpacked.throwIfAltered();
      const { calls, submitted } = readToolLog([event]);
      this.calls += calls;
      this.submitted = submitted;
      return { output: event.output, is_error: event.is_error === true, done: this.done };
    });
  }

  async finish(lastWords: string): Promise<Result> {
    await this.turns.onIdle();
    const agent: Agent = async ({ trail, protocol }) => {
      trail.metered = true;
      trail.usage.tool_calls = this.calls;
      checkUsage(trail.usage, protocol);
      return this.submitted ?? lastWords;
    };
    // The answer is already in, so no time can run out.
    const protocol = { ...this.input.protocol, timeout_s: 86_400 };
    const assignment = { ...this.input, protocol, repeat: 0, readFile: this.unpacked.read };
    const { result } = await runAttempt(agent, assignment, new AbortController().signal);
    this.unpacked.throwIfAltered();
    return result;
  }
}
