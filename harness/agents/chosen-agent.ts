import type { Protocol } from '../../contract/benchmark.js';
import type { AgentRecord, RunRecord } from '../../contract/run.js';
import type { PublicTestbed } from '../../contract/testbed.js';
import type { AgentSpec } from './agent-spec.js';

export interface RunContext {
  testbed: PublicTestbed;
  protocol: Protocol;
  caseIds: string[];
  /** Folders that a program must not see. */
  hidden: string[];
}

export interface ChosenAgent extends Pick<RunRecord, 'agent_files' | 'isolation'> {
  spec: AgentSpec;
  agent: Pick<AgentRecord, 'name' | 'kind'> & Partial<AgentRecord>;
}
