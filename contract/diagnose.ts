import type { Answer } from './answer.js';
import type { Evidence } from './evidence.js';
import type { LiveAction } from './live/actions.js';

/** `actions` count in a live run whose actions come with the answer. */
export type Reply = (Answer & { actions?: LiveAction[] }) | string | undefined;

/** An agent that runs inside the harness. A string is read as a program's output would be. */
export type Diagnose = (evidence: Evidence, attempt: { repeat: number; signal: AbortSignal }) => Reply | Promise<Reply>;
