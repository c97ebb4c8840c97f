import { Purpose, uniform } from '../draws.js';
import type { Behaviour, Effect, Request, Signal } from '../effects.js';
import type { Reply } from '../failures.js';
import { type Clock, type Timed, UNSCHEDULED } from './clock.js';
import type { Core } from './core.js';
import type { Processor } from './processor.js';

const LEAST_HOP_US = 150;
const HOP_JITTER_US = 300;

/** Finds the running process behind an instance's name. */
export type Network = (
  instance: string,
) => { life: Life; instance: { serve(request: Request): Behaviour<Reply> } } | null;

/** One life of one process: its tasks, and their queue for its cores. When it ends, they are simply dropped. */
export class Life {
  alive = true;
  /** The tasks that came due while it was frozen; null when it is not. */
  held: Task[] | null = null;
  private readonly runQueue: { task: Task; us: number }[] = [];
  /** A ring, longest idle first, so that the cores spend their quotas evenly. */
  private readonly idle: Core[];
  private firstIdle = 0;
  private idleCount: number;

  constructor(
    readonly clock: Clock,
    { cores }: Processor,
    readonly network: Network,
  ) {
    this.idle = [...cores];
    this.idleCount = cores.length;
  }

  spawn(behaviour: Behaviour): void {
    this.clock.schedule(new Task(this, behaviour, null, 0), this.clock.nowUs);
  }

  freeze(frozen: boolean): void {
    const { held } = this;
    this.held = frozen ? (held ?? []) : null;
    if (!frozen) for (const task of held ?? []) this.clock.schedule(task, this.clock.nowUs);
  }

  requestCore(task: Task, us: number): void {
    if (this.idleCount === 0) {
      this.runQueue.push({ task, us });
      return;
    }
    task.core = this.idle[this.firstIdle] as Core;
    if (++this.firstIdle === this.idle.length) this.firstIdle = 0;
    this.idleCount--;
    this.clock.schedule(task, task.core.run(this.clock.nowUs, us));
  }

  releaseCore(core: Core): void {
    this.idle[(this.firstIdle + this.idleCount++) % this.idle.length] = core;
    const next = this.runQueue.length > 0 && this.runQueue.shift();
    if (next) this.requestCore(next.task, this.alive ? next.us : 0);
  }
}

/** Interprets one behaviour's effects on the clock. A task is its own event, since it waits for one thing at a time. */
class Task implements Timed {
  timeUs = 0;
  slot = UNSCHEDULED;
  /** The core that it is running on. */
  core: Core | null = null;
  /** Counts resumptions, so that a reply or a signal that comes too late is ignored. */
  private turn = 0;
  private reply: Reply = 'ok';
  private readonly callerTurn: number;

  constructor(
    private readonly life: Life,
    private readonly behaviour: Behaviour | Behaviour<Reply>,
    private readonly caller: Task | null,
    private readonly hopUs: number,
  ) {
    this.callerTurn = caller ? caller.turn : 0;
  }

  fire(): void {
    const { life } = this;
    this.turn++;
    if (life.held && life.alive) {
      life.held.push(this);
      return;
    }
    if (this.core) life.releaseCore(this.core);
    this.core = null;
    if (!life.alive) {
      this.answer('reset');
      return;
    }
    const step = this.behaviour.next(this.reply);
    if (step.done) this.answer(step.value ?? 'ok');
    else this.begin(step.value);
  }

  private begin(effect: Effect): void {
    const { life, turn } = this;
    const { clock } = life;
    if (effect.kind === 'cpu') {
      life.requestCore(this, effect.us);
      return;
    }
    clock.schedule(this, clock.nowUs + effect.us);
    if (effect.kind === 'until') this.listenTo(effect.signal);
    else if (effect.kind === 'call') {
      this.reply = 'timeout';
      const hopUs = LEAST_HOP_US + Math.floor(HOP_JITTER_US * uniform(effect.request.key, Purpose.Network));
      const server = life.network(effect.instance);
      if (server)
        clock.schedule(new Task(server.life, server.instance.serve(effect.request), this, hopUs), clock.nowUs + hopUs);
      else this.resumeEarly(turn, 'refused', 2 * hopUs);
    }
  }

  /** Apart from `begin`, where a closure would make every effect allocate its context. */
  private listenTo(signal: Signal): void {
    const { turn } = this;
    signal.listener = () => this.resumeEarly(turn, 'ok', 0);
  }

  private answer(reply: Reply): void {
    this.caller?.resumeEarly(this.callerTurn, reply, this.hopUs);
  }

  private resumeEarly(turn: number, reply: Reply, afterUs: number): void {
    const { clock } = this.life;
    if (turn !== this.turn || clock.nowUs + afterUs >= this.timeUs) return;
    this.reply = reply;
    clock.schedule(this, clock.nowUs + afterUs);
  }
}
