import type { Difficulty, Label } from '../../contract/label.js';
import type { LiveOutcome } from '../../contract/live/outcome.js';
import type { Status } from '../../contract/run.js';
import type { Step } from './rollout.js';

export interface ResetOptions {
  /** Any whole number. Resets with the same number and difficulty share an incident. The default is the next. */
  incident?: number | undefined;
  difficulty?: Difficulty | undefined;
}

/** How an episode begins. None of it tells the label. */
export interface Opening {
  /** A secret: whoever has it can call this episode's tools. */
  id: string;
  incident: number;
  /** The system message and the first user message that `run --model` sends. */
  system: string;
  prompt: string;
  tools: { name: string; description: string; inputSchema: { type: 'object' } }[];
}

export interface Ending {
  reward: number;
  /** Exact match, as `score` counts it. */
  right: boolean;
  status: Status;
  /** The agent's answer. */
  cause_id: string | null;
  /** Why there is none. */
  error?: string;
  tool_calls: number;
  label: Label;
  /** In a live episode: what the agent did and what came of it, as in a run's results. */
  live?: LiveOutcome;
}

export interface Episode extends Opening {
  /** A bad call is counted and explained in the reply, and does not throw. */
  call(name: string, input?: unknown): Promise<Step>;
  /** Ends the episode. `answer` is the agent's last message, which is read as its answer if it submitted none. */
  finish(answer?: string): Promise<Ending>;
}

export interface Episodes {
  reset(options?: ResetOptions): Promise<Episode>;
  /** Ends every episode, and the threads. */
  close(): Promise<void>;
}
