import type { TranscriptEvent } from '../../contract/attempt.js';
import type { Reply } from '../../contract/diagnose.js';
import type { Evidence } from '../../contract/evidence.js';

/** The exit code by which a program says that a failure is not its own (EX_TEMPFAIL). */
export const EXIT_TRY_AGAIN = 75;

/** One case, as a module agent is given it. Each evidence file is read when it is first used. */
export interface AgentCase extends Evidence {
  /** The folder with the evidence files. */
  dir: string;
  /** Counted from 0. */
  repeat: number;
  /** The tools that the model agent and MCP clients have, ready to be offered to a model. */
  tools: { name: string; description: string; inputSchema: { type: 'object' } }[];
  /** Calls a tool. The call is logged, and counts towards the limit. */
  callTool(name: string, input?: unknown): string;
  /** In a live run: the evidence afresh. Each file is fetched when it is first used, which costs a call. */
  present?(): Evidence;
  /** Adds to the attempt's transcript. */
  record(event: TranscriptEvent): void;
}

export interface AgentDefinition {
  name?: string;
  version?: string;
  /** The model that it uses, for comparisons. */
  model?: string;
  /** Whether it was built or trained with Faultbed's catalog or generator. */
  usesCatalog?: boolean;
  /** Returns an answer or a cause id, or nothing after calling the `submit` tool. */
  diagnose(incident: AgentCase): Reply | Promise<Reply>;
}

/** Makes the default export of a module for `faultbed run --agent FILE`. */
export function defineAgent(agent: AgentDefinition): AgentDefinition {
  return agent;
}
