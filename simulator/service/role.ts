import type { Operation } from '../../contract/system.js';
import type { Behaviour, Request } from '../effects.js';
import type { Blemish, Failure, Reply } from '../failures.js';

/** One request being served. */
export interface Job<Settings = unknown> {
  request: Request;
  span: number;
  /** The earlier calls that gave a wrong value. */
  wrong: string[] | null;
  /** What its answer will have wrong with it, though it succeeds. */
  blemish: Blemish | null;
  /** When it got its worker, and the settings then. */
  admittedUs: number;
  settings: Settings;
}

/** What one kind of component does beyond what all do. */
export interface Role<Settings = unknown> {
  /** Before the work of a request that has a worker. It may refuse it, at once or after a wait. */
  before?(job: Job<Settings>, operation: Operation): Failure | null | Behaviour<Failure | null>;
  /** After the operation has spent its own time and made its calls. */
  after?(job: Job<Settings>, operation: Operation, reply: Reply): Reply;
  /** Called about once a second. */
  tick?(): void;
  heldMb?(): number;
  backlog?(): number;
  diskUsedRatio?(): number;
}
