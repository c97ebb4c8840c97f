import type { Operation } from '../../contract/system.js';
import type { Behaviour } from '../effects.js';
import type { Reply } from '../failures.js';
import type { Job } from './call-plan.js';

/** What one kind of component does beyond what all do. */
export interface Role {
  /** Serves a request that has a worker. `work` spends the operation's own time and makes its calls. */
  handle(job: Job, operation: Operation, work: Behaviour<Reply>): Behaviour<Reply>;
  /** Called about once a second. */
  tick?(): void;
  heldMb?(): number;
  backlog?(): number;
  diskUsedRatio?(): number;
}
