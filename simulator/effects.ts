import type { Reply } from './failures.js';
import type { EventRecord } from './recording.js';
import type { SpanSource, SpanWriter } from './span-table.js';

/** What one call carries. It is plain data, so that it can cross a wire. */
export interface Request {
  operation: string;
  /** The calling component. */
  from: string;
  trace: number;
  /** The key of this attempt's draws, which is also the id of the caller's span. */
  key: number;
  /** The key of what the user sent. It is the same on every attempt and at every depth. */
  input: number;
  deadlineUs: number;
  /** When the caller signed its token, by the caller's clock. */
  signedAtUs: number;
  /** What is wrong with the request, if anything. */
  flaw: 'none' | 'credential' | 'value' | 'encoding' | 'path';
  /** The field that holds another service's result. */
  field: string;
  /** If above 0, this is no ordinary request but a bulk export, which streams for about this long. */
  streamMs: number;
  /** On a platform: the zone that it comes from. */
  zone: string;
  /** How many times the usual rows its statements touch. */
  cost: number;
  /** If above 0: how long a cache keeps the entry that it stores, and how old one that it reads may be. */
  keepS: number;
}

/** One call as the caller means it, before any attempt. */
export interface Outgoing
  extends Pick<Request, 'operation' | 'trace' | 'key' | 'input' | 'deadlineUs' | 'flaw' | 'field' | 'cost' | 'keepS'> {
  /** The span that the call is made from. */
  parent: number;
}

/** Lets one task wake another, once. The runtime sets the listener while a task waits on it. */
export class Signal {
  listener: (() => void) | null = null;
  fired = false;

  fire(): void {
    if (this.fired) return;
    this.fired = true;
    this.listener?.();
  }
}

export type Effect =
  | { kind: 'wait'; us: number }
  | { kind: 'cpu'; us: number }
  | { kind: 'until'; us: number; signal: Signal }
  | { kind: 'call'; us: number; instance: string; request: Request };

/**
 * Service code. Only a call resumes it with a value that matters. Never nest one in another function: each such
 * closure gets a prototype of its own, which is slow.
 */
export type Behaviour<Result = void> = Generator<Effect, Result, Reply>;

export const wait = (us: number): Effect => ({ kind: 'wait', us });

/** Queues, first come first served, for one of the instance's cores, and uses it for this long. */
export const useCpu = (us: number): Effect => ({ kind: 'cpu', us });

/** Waits until a signal that has not fired yet does, or for at most this long. */
export const until = (signal: Signal, us: number): Effect => ({ kind: 'until', us, signal });

/** Resumes with the instance's reply, or with "timeout", "refused" (it is not running) or "reset" (it died). */
export const call = (instance: string, request: Request, timeoutUs: number): Effect => ({
  kind: 'call',
  us: timeoutUs,
  instance,
  request,
});

/** The effects that take no time. A host lasts for one life of one instance. */
export interface Host {
  /** Whole microseconds since the run began, the same on every instance. */
  nowUs(): number;
  /** Starts a task after the current one next yields. */
  spawn(behaviour: Behaviour): void;
  /** Sets how much memory the instance holds beyond its idle size. Over the limit, the runtime kills it. */
  holdMemory(mb: number): void;
  /** Ends the process. The runtime restarts it after the component's startup time. */
  exit(): void;
  event(record: EventRecord): void;
  /** Gives the way to record the spans of one operation, as served or as called. */
  spans(source: SpanSource): SpanWriter;
  /** Counts one finished request in the latency histogram and, if it failed, as an error. */
  served(durationUs: number, failed: boolean): void;
}
