import type { Answer } from './answer.js';
import type { Evidence } from './evidence.js';

export type Reply = Answer | string | undefined;

/** An agent that runs inside the harness. A string is read as a program's output would be. */
export type Diagnose = (evidence: Evidence, attempt: { repeat: number; signal: AbortSignal }) => Reply | Promise<Reply>;
