import type { Behaviour, Effect, Request } from '../../simulator/effects.js';
import type { Reply } from '../../simulator/failures.js';
import type { Processor } from './processor.js';

export const monotonicUs = () => Number(process.hrtime.bigint() / 1000n);

export type Caller = (instance: string, request: Request, timeoutUs: number, answer: (reply: Reply) => void) => void;

/** Interprets behaviours' effects in real time, on the event loop. */
export class Kernel {
  /** As on the virtual clock, time stands still while service code runs. */
  nowUs = 0;
  alive = true;
  private readonly due: (() => void)[] = [];
  private tasks = 0;
  private onIdle = () => {};

  constructor(
    private readonly originUs: number,
    private readonly call: Caller,
    private readonly processor: Processor,
    /** Called before the event loop turns again, and before any reply leaves. */
    private readonly flush: () => void,
  ) {}

  /** Runs service code, and then the tasks that it woke. Called from service code, it only takes its turn. */
  enter(code: () => void): void {
    if (this.due.push(code) > 1) return;
    this.nowUs = Math.max(0, monotonicUs() - this.originUs);
    for (let next = this.due[0]; next && this.alive; next = this.due[0]) {
      next();
      this.due.shift();
    }
    this.flush();
  }

  spawn(behaviour: Behaviour | Behaviour<Reply>, onEnd?: (reply: Reply) => void): void {
    const resume = (reply: Reply = 'ok') =>
      this.enter(() => {
        const step = behaviour.next(reply);
        if (!step.done) return this.perform(step.value, resume);
        if (onEnd) queueMicrotask(() => onEnd(step.value ?? 'ok'));
        if (--this.tasks === 0) this.onIdle();
      });
    this.tasks++;
    resume();
  }

  /** Calls back at a time of the run, never before it, and gives a way to cancel. */
  at(timeUs: number, callback: () => void): () => void {
    const leftMs = () => (this.originUs + timeUs - monotonicUs()) / 1000;
    // Node's timers count whole milliseconds, and can fire up to one early.
    const check = () => {
      if (leftMs() > 0) timer = setTimeout(check, Math.ceil(leftMs()));
      else callback();
    };
    let timer = setTimeout(check, Math.max(1, Math.ceil(leftMs())));
    return () => clearTimeout(timer);
  }

  idle(): Promise<void> {
    return new Promise((resolve) => {
      this.onIdle = resolve;
      if (this.tasks === 0) resolve();
    });
  }

  private perform(effect: Effect, resume: (reply?: Reply) => void): void {
    switch (effect.kind) {
      case 'wait':
        this.at(this.nowUs + effect.us, resume);
        break;
      case 'cpu':
        this.processor.use(effect.us, resume);
        break;
      case 'call':
        this.call(effect.instance, effect.request, effect.us, resume);
        break;
      case 'until': {
        const wake = () => {
          cancel();
          effect.signal.listener = null;
          resume();
        };
        const cancel = this.at(this.nowUs + effect.us, wake);
        effect.signal.listener = wake;
      }
    }
  }
}
