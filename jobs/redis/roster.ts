import { BEAT_MS, type Reply, SILENCE_LIMIT_MS } from './batch.js';

/** Long enough for every running worker to have replied. */
const FIRST_REPLIES_MS = 3 * BEAT_MS;

/** The coordinator's view of the workers. It tells the user whenever that changes. */
export class Roster {
  private readonly workers = new Map<string, Reply & { heardAtMs: number }>();
  private readonly startedAtMs = performance.now();
  private said = '';

  constructor(
    private readonly address: string,
    private readonly say: (message: string) => void,
  ) {}

  /** Takes in the latest replies, and gives how many jobs the workers can run at once. */
  update(replies: [string, Reply][]): number {
    const nowMs = performance.now();
    for (const [name, reply] of replies) {
      if (reply.refusal && !this.workers.get(name)?.refusal) this.say(`Refused worker ${name}: ${reply.refusal}`);
      this.workers.set(name, { ...reply, heardAtMs: nowMs });
    }
    for (const [name, { heardAtMs }] of this.workers) {
      if (nowMs - heardAtMs > SILENCE_LIMIT_MS) this.workers.delete(name);
    }
    const fit = [...this.workers.values()].filter(({ refusal }) => !refusal);
    const serving = fit.filter(({ slots }) => slots > 0);
    const slots = serving.reduce((sum, worker) => sum + worker.slots, 0);
    if (slots > 0) this.sayOnce(`Workers: ${serving.length}, taking ${slots} at a time.`);
    else if (nowMs - this.startedAtMs < FIRST_REPLIES_MS) return 0;
    else if (fit.length > 0) this.sayOnce('Waiting for a worker: all are busy with an earlier command.');
    else this.sayOnce(`Waiting for a worker. Start one with: faultbed worker --redis ${this.address}`);
    return slots;
  }

  private sayOnce(message: string): void {
    if (message !== this.said) this.say(message);
    this.said = message;
  }
}
